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
    return switch (coding) {
      case DictionaryCoding _ -> coding.codesOf(values);
      case DualStackCoding addresses -> addresses.codesOf(values, in(IntegerCoding.IPV4));
      case IntegerCoding _, RealCoding _ ->
          shared.computeIfAbsent(coding, same -> same.codesOf(values));
    };
  }
}
