package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import java.util.List;

/** Several runs of rows with the same columns, from which rows are picked in any order. */
public final class Parts {
  private final List<Rows> parts;

  public Parts(List<Rows> parts) {
    this.parts = List.copyOf(parts);
  }

  /** A reference to each row in turn: its part's number, above its position in the part. */
  public long[] references() {
    long[] references = new long[parts.stream().mapToInt(Rows::size).reduce(0, Math::addExact)];
    int next = 0;
    for (int part = 0; part < parts.size(); part++) {
      int size = parts.get(part).size();
      for (int row = 0; row < size; row++) {
        references[next + row] = (long) part << 32 | row;
      }
      next += size;
    }
    return references;
  }

  /** One column of the referenced rows. It is wide only if one of their values needs that. */
  public Column pick(int column, Kind kind, long[] references) {
    Column[] columns = new Column[parts.size()];
    long[][] plain = new long[parts.size()][];
    boolean allPlain = true;
    for (int part = 0; part < columns.length; part++) {
      columns[part] = parts.get(part).column(column);
      if (columns[part] instanceof Column.Longs longs && longs.nulls() == null) {
        plain[part] = longs.values();
      } else {
        allPlain = false;
      }
    }
    if (allPlain && columns.length > 0) {
      long[] values = new long[references.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = plain[(int) (references[i] >>> 32)][(int) references[i]];
      }
      return Column.Longs.of(values);
    }
    ColumnBuilder builder = new ColumnBuilder(kind, references.length);
    for (long reference : references) {
      builder.addRow(columns[(int) (reference >>> 32)], (int) reference);
    }
    return builder.build();
  }
}
