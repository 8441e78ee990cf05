package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a column's codes stand for. A greater code never stands for a lesser value, so any
 * comparison with literals becomes a comparison of codes.
 */
public sealed interface Coding
    permits IntegerCoding, RealCoding, DictionaryCoding, DualStackCoding {
  Value value(long code);

  /** The values of the codes. It may keep or overwrite the array. */
  Column decode(long[] codes, int count, boolean @Nullable [] nulls);

  /** The codes whose values are in the set. */
  CodeSet codesOf(ValueSet values);

  /**
   * Finds by bisection the codes from {@code first} to {@code last} whose values are in the set.
   */
  default CodeSet search(ValueSet values, long first, long last) {
    CodeSet.Builder codes = new CodeSet.Builder();
    long next = first;
    for (Range range : values.rangesBetween(value(first), value(last))) {
      long low = firstWhere(next, last, code -> !range.startsAfter(value(code)));
      next = firstWhere(low, last, code -> range.endsBefore(value(code)));
      codes.add(low, next - 1);
    }
    return codes.build();
  }

  /** The first code that passes a test that, once passed, stays passed; or one past the last. */
  private static long firstWhere(long first, long last, LongPredicate test) {
    long low = first;
    long high = last + 1;
    while (low < high) {
      long middle = low + ((high - low) >>> 1);
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
