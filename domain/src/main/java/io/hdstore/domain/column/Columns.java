package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations on a column of any form. */
public final class Columns {
  private Columns() {}

  /** A column of single values. It makes an object for each, so it is for small inputs. */
  public static Column of(Kind kind, List<? extends @Nullable Value> values) {
    ColumnBuilder builder = new ColumnBuilder(kind, values.size());
    for (Value value : values) {
      builder.add(value);
    }
    return builder.build();
  }

  public static Column ofNulls(Kind kind, int size) {
    return of(kind, Collections.<@Nullable Value>nCopies(size, null));
  }

  /** Whether it has rows, and all are null. */
  public static boolean isAllNull(Column column) {
    boolean[] nulls = column.nulls();
    int size = column.size();
    return nulls != null
        && size > 0
        && nulls[0]
        && Arrays.equals(nulls, 0, size - 1, nulls, 1, size);
  }

  /** One row's value as an object, or null. */
  public static @Nullable Value value(Column column, Kind kind, int row) {
    if (column.isNull(row)) {
      return null;
    }
    return switch (column) {
      case Column.Longs longs ->
          kind == Kind.ADDRESS
              ? Value.Address.ipv4(longs.values()[row])
              : Value.of(longs.values()[row]);
      case Column.Wides wides ->
          kind == Kind.ADDRESS
              ? new Value.Address(wides.high()[row], wides.low()[row])
              : new Value.Whole(wides.high()[row], wides.low()[row]);
      case Column.Doubles doubles -> Value.of(doubles.values()[row]);
      case Column.Bytes bytes ->
          new Value.Bytes(Arrays.copyOfRange(bytes.data(), bytes.starts()[row], bytes.ends()[row]));
      case Column.Lists _ -> throw new IllegalArgumentException("A list is no single value");
    };
  }

  /** The rows at the first {@code count} positions, in that order. */
  public static Column take(Column column, int[] positions, int count) {
    return take(column, positions, count, takeNulls(column.nulls(), positions, count));
  }

  /** The values at the first {@code count} positions, with other nulls. */
  public static Column take(Column column, int[] positions, int count, boolean @Nullable [] nulls) {
    return switch (column) {
      case Column.Longs longs ->
          new Column.Longs(count, take(longs.values(), positions, count), nulls);
      case Column.Wides wides ->
          new Column.Wides(
              count,
              take(wides.high(), positions, count),
              take(wides.low(), positions, count),
              nulls);
      case Column.Bytes bytes ->
          new Column.Bytes(
              count,
              bytes.data(),
              take(bytes.starts(), positions, count),
              take(bytes.ends(), positions, count),
              nulls);
      case Column.Doubles doubles -> {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
          values[i] = doubles.values()[positions[i]];
        }
        yield new Column.Doubles(count, values, nulls);
      }
      case Column.Lists lists -> {
        int[] from = lists.offsets();
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
          offsets[i + 1] = offsets[i] + from[positions[i] + 1] - from[positions[i]];
        }
        int[] elements =
            Arrays.stream(positions, 0, count)
                .flatMap(row -> IntStream.range(from[row], from[row + 1]))
                .toArray();
        yield new Column.Lists(
            count, offsets, take(lists.elements(), elements, elements.length), nulls);
      }
    };
  }

  /** About how much heap the column takes. */
  public static long bytes(Column column) {
    return switch (column) {
      case Column.Longs _, Column.Doubles _ -> 8L * column.size();
      case Column.Wides _ -> 16L * column.size();
      case Column.Lists lists -> 4L * column.size() + bytes(lists.elements());
      case Column.Bytes bytes -> 8L * bytes.size() + length(bytes, 0, bytes.size());
    };
  }

  /** The bytes of some rows' values together. */
  public static long length(Column.Bytes column, int from, int to) {
    boolean[] nulls = column.nulls();
    int[] starts = column.starts();
    int[] ends = column.ends();
    long total = 0;
    for (int row = from; row < to; row++) {
      total += ends[row] - starts[row];
    }
    // With a product in place of a branch, nulls that come at random cost little.
    for (int row = from; nulls != null && row < to; row++) {
      total -= (nulls[row] ? 1L : 0L) * (ends[row] - starts[row]);
    }
    return total;
  }

  private static long[] take(long[] values, int[] positions, int count) {
    long[] taken = new long[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[positions[i]];
    }
    return taken;
  }

  private static int[] take(int[] values, int[] positions, int count) {
    int[] taken = new int[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[positions[i]];
    }
    return taken;
  }

  private static boolean @Nullable [] takeNulls(
      boolean @Nullable [] nulls, int[] positions, int count) {
    if (nulls == null) {
      return null;
    }
    boolean[] taken = new boolean[count];
    for (int i = 0; i < count; i++) {
      taken[i] = nulls[positions[i]];
    }
    return taken;
  }
}
