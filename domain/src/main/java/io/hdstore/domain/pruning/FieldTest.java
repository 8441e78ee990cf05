package io.hdstore.domain.pruning;

import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.CodeSets;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.index.Lookup;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** The rows whose field is in a set, or is null if {@code matchesNull}. */
public final class FieldTest implements Filter {
  private final Field field;
  private final Lookup lookup;
  private final boolean matchesNull;
  private final CodeSets codes;

  private FieldTest(Field field, ValueSet values, boolean matchesNull) {
    this.field = field;
    this.lookup = new Lookup(values);
    this.matchesNull = matchesNull;
    this.codes = new CodeSets(values);
  }

  public static Filter of(Field field, ValueSet values, boolean matchesNull) {
    return values.isEmpty() && !matchesNull
        ? Verdict.NO_ROW
        : new FieldTest(field, values, matchesNull);
  }

  static Filter anyOf(List<FieldTest> tests) {
    List<Range> ranges = tests.stream().flatMap(test -> test.values().ranges().stream()).toList();
    return of(
        tests.getFirst().field,
        ValueSet.of(ranges),
        tests.stream().anyMatch(FieldTest::matchesNull));
  }

  static Filter allOf(List<FieldTest> tests) {
    if (tests.size() == 1) {
      return tests.getFirst();
    }
    List<Range> excluded = new ArrayList<>();
    boolean matchesNull = true;
    for (FieldTest test : tests) {
      excluded.addAll(test.values().complement().ranges());
      matchesNull &= test.matchesNull;
    }
    return of(tests.getFirst().field, ValueSet.of(excluded).complement(), matchesNull);
  }

  public Field field() {
    return field;
  }

  public ValueSet values() {
    return lookup.values();
  }

  public boolean matchesNull() {
    return matchesNull;
  }

  public CodeSet codesIn(Coding coding) {
    return codes.in(coding);
  }

  Lookup lookup() {
    return lookup;
  }
}
