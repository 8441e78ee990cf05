package io.hdstore.domain.column;

import java.util.List;
import java.util.stream.IntStream;

/** Some rows, as columns of equal size. A count of rows needs no columns. */
public record Rows(int size, List<Column> columns) {
  public Rows {
    columns = List.copyOf(columns);
    for (Column column : columns) {
      if (column.size() != size) {
        throw new IllegalArgumentException("A column has " + column.size() + " rows, not " + size);
      }
    }
  }

  public static Rows of(Column... columns) {
    return new Rows(columns[0].size(), List.of(columns));
  }

  public Column column(int index) {
    return columns.get(index);
  }

  /** The rows at the first {@code count} positions, in that order. */
  public Rows take(int[] positions, int count) {
    return new Rows(
        count, columns.stream().map(column -> Columns.take(column, positions, count)).toList());
  }

  public Rows slice(int from, int to) {
    return from == 0 && to == size ? this : take(IntStream.range(from, to).toArray(), to - from);
  }

  /** About how much heap the rows take. */
  public long bytes() {
    long bytes = 0;
    for (Column column : columns) {
      bytes += Columns.bytes(column);
    }
    return bytes;
  }
}
