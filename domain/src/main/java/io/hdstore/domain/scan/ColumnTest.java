package io.hdstore.domain.scan;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.Arrays;

/** A test of decoded values. */
public record ColumnTest(ValueSet values, boolean nulls) {
  /** The positions of the values that pass. */
  public int[] find(Column column, Kind kind) {
    int[] positions = new int[column.size()];
    int count = 0;
    if (column instanceof Column.Longs longs && longs.nulls() == null) {
      count = IntegerCoding.of(kind).codesOf(values).find(longs.values(), longs.size(), positions);
    } else {
      for (int row = 0; row < column.size(); row++) {
        Value value = Columns.value(column, kind, row);
        if (value == null ? nulls : values.contains(value)) {
          positions[count++] = row;
        }
      }
    }
    return Arrays.copyOf(positions, count);
  }
}
