package io.hdstore.domain.record;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;

/** A record holds a delta-compressed time as a distance, and a column holds the time itself. */
final class Distances {
  private Distances() {}

  static List<Column> toTimes(Schema schema, List<Column> columns) {
    return shift(schema, columns, true);
  }

  static List<Column> fromTimes(Schema schema, List<Column> columns) {
    return shift(schema, columns, false);
  }

  private static List<Column> shift(Schema schema, List<Column> columns, boolean add) {
    List<Column> shifted = new ArrayList<>(columns);
    for (int i = 0; i < columns.size(); i++) {
      Field field = schema.fields().get(i);
      if (field.mapping() instanceof DeltaTime delta) {
        Field reference = schema.field(delta.reference()).orElseThrow();
        Column origins = columns.get(schema.fields().indexOf(reference));
        shifted.set(i, shift(field, delta, reference, columns.get(i), origins, add));
      }
    }
    return shifted;
  }

  private static Column shift(
      Field field, DeltaTime delta, Field reference, Column given, Column origins, boolean add) {
    DeltaTime.Unit unit = DeltaTime.Unit.of(reference);
    long[] values = new long[given.size()];
    for (int row = 0; row < values.length; row++) {
      if (given.isNull(row)) {
        continue;
      }
      if (origins.isNull(row)) {
        throw new RecordFault(row, field, "refers to " + reference.name() + ", which is null");
      }
      try {
        long origin = delta.origin(exactly(origins, row), unit);
        long value = exactly(given, row);
        values[row] = add ? Math.addExact(origin, value) : Math.subtractExact(value, origin);
      } catch (ArithmeticException _) {
        throw new RecordFault(row, field, "is too far from " + reference.name());
      }
    }
    return new Column.Longs(values.length, values, given.nulls());
  }

  private static long exactly(Column column, int row) {
    if (column instanceof Column.Longs longs) {
      return longs.values()[row];
    }
    Column.Wides wides = (Column.Wides) column;
    if (wides.high()[row] != wides.low()[row] >> 63) {
      throw new ArithmeticException();
    }
    return wides.low()[row];
  }
}
