package io.hdstore.domain.encoding;

import io.hdstore.domain.value.ValueSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A set of values as codes. Codings that many blocks share are translated to only once. */
public final class CodeSets {
  private final ValueSet values;
  private final Map<Coding, CodeSet> shared = new ConcurrentHashMap<>(2);

  public CodeSets(ValueSet values) {
    this.values = values;
  }

  public CodeSet in(Coding coding) {
    return coding instanceof DictionaryCoding
        ? coding.codesOf(values)
        : shared.computeIfAbsent(coding, same -> same.codesOf(values));
  }
}
