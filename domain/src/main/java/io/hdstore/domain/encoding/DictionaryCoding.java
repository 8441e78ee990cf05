package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Codes that are positions in the ordered list of a column's distinct values. */
public record DictionaryCoding(Kind kind, Column entries) implements Coding {
  @Override
  public Value value(long code) {
    return Objects.requireNonNull(Columns.value(entries, kind, (int) code));
  }

  @Override
  public Column decode(long[] codes, int count, boolean @Nullable [] nulls) {
    if (entries instanceof Column.Longs longs) {
      for (int i = 0; i < count; i++) {
        codes[i] = longs.values()[(int) codes[i]];
      }
      return new Column.Longs(count, codes, nulls);
    }
    int[] positions = new int[count];
    for (int i = 0; i < count; i++) {
      positions[i] = (int) codes[i];
    }
    return Columns.take(entries, positions, count, nulls);
  }

  @Override
  public CodeSet codesOf(ValueSet values) {
    List<Range> ranges = values.ranges();
    if (ranges.size() * 16L < entries.size()) {
      return search(values, 0, entries.size() - 1L);
    }
    return codesWhere(code -> values.contains(value(code)));
  }

  public CodeSet codesWhere(IntPredicate test) {
    CodeSet.Builder codes = new CodeSet.Builder();
    for (int code = 0; code < entries.size(); code++) {
      if (test.test(code)) {
        codes.add(code, code);
      }
    }
    return codes.build();
  }
}
