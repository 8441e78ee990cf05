package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of some rows that need little work: those that are all null, have one value, or
 * repeat another. A wide schema has many, and finding them costs a comparison of arrays.
 */
final class Redundancy {
  private static final int SAMPLES = 16;

  private final List<Rows> parts;
  private final boolean[] absent;
  private final boolean[] constant;
  private final int[] original;

  Redundancy(Schema schema, List<Rows> rows) {
    parts = rows.stream().filter(part -> part.size() > 0).toList();
    int width = schema.fields().size();
    absent = new boolean[width];
    constant = new boolean[width];
    original = RadixSort.identity(width);
    Map<List<Object>, Integer> byBeginning = new HashMap<>();
    for (int column = 0; column < width && !parts.isEmpty(); column++) {
      absent[column] = isAllNull(column);
      long[] first = plain(parts.getFirst(), column);
      if (first != null) {
        constant[column] = isAll(column, first[0]);
        int hash =
            Arrays.hashCode(Arrays.copyOf(first, Math.min(SAMPLES, parts.getFirst().size())));
        Integer alike =
            byBeginning.putIfAbsent(List.of(schema.fields().get(column).kind(), hash), column);
        original[column] = alike != null && areEqual(alike, column) ? alike : column;
      }
    }
  }

  /**
   * A block's columns, of which only those that differ are fetched. One that is all null is null,
   * and columns that are equal are the same object.
   */
  IntFunction<@Nullable Column> columns(IntFunction<Column> fetch, int rows) {
    @Nullable Column[] made = new Column[original.length];
    return column -> {
      int source = original[column];
      if (made[source] == null && !absent[source]) {
        made[source] = constant[source] ? filled(source, rows) : fetch.apply(source);
      }
      return made[source];
    };
  }

  private Column filled(int column, int rows) {
    long[] values = new long[rows];
    Arrays.fill(values, ((Column.Longs) parts.getFirst().column(column)).values()[0]);
    return Column.Longs.of(values);
  }

  private boolean isAllNull(int column) {
    return parts.stream().allMatch(part -> Columns.isAllNull(part.column(column)));
  }

  private boolean isAll(int column, long value) {
    return parts.stream()
        .allMatch(
            part -> {
              long[] values = plain(part, column);
              return values != null
                  && values[0] == value
                  && Arrays.equals(values, 0, part.size() - 1, values, 1, part.size());
            });
  }

  private boolean areEqual(int one, int other) {
    return parts.stream()
        .allMatch(
            part -> {
              long[] ones = plain(part, one);
              long[] others = plain(part, other);
              return ones != null
                  && others != null
                  && Arrays.equals(ones, 0, part.size(), others, 0, part.size());
            });
  }

  /** A column's values, if they are longs with no null. */
  private static long @Nullable [] plain(Rows part, int column) {
    return part.column(column) instanceof Column.Longs longs && longs.nulls() == null
        ? longs.values()
        : null;
  }
}
