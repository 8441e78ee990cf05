package io.hdstore.application.write;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;

/** Finds the first delta-compressed time that is too far from the time that it refers to. */
final class DistanceCheck {
  private DistanceCheck() {}

  /** The rows must have passed {@link ColumnCheck}. */
  static ColumnCheck.@Nullable Fault firstFault(Schema dataset, Field field, Rows rows) {
    if (!(field.mapping() instanceof DeltaTime delta)) {
      return null;
    }
    Field reference = dataset.field(delta.reference()).orElseThrow();
    Column times = rows.column(dataset.fields().indexOf(field));
    Column origins = rows.column(dataset.fields().indexOf(reference));
    if (allFit(delta, reference, times, origins)) {
      return null;
    }
    for (int row = 0; row < rows.size(); row++) {
      if (!times.isNull(row)
          && (origins.isNull(row) || !fits(delta, reference, times, origins, row))) {
        return new ColumnCheck.Fault(
            row,
            "\"%s\" does not fit %s (%s) where %s is %s: give the whole time, in Unix %s"
                .formatted(
                    Columns.value(times, Kind.WHOLE, row),
                    field.name(),
                    delta,
                    reference.name(),
                    Columns.value(origins, Kind.WHOLE, row),
                    delta.unit().label()));
      }
    }
    return null;
  }

  /** A quick test for the usual case, by the extremes of the distances. */
  private static boolean allFit(DeltaTime delta, Field reference, Column times, Column origins) {
    long scale = delta.unit().perSecond() / DeltaTime.Unit.of(reference).perSecond();
    if (scale == 0
        || origins.nulls() != null
        || !(times instanceof Column.Longs own && origins instanceof Column.Longs theirs)) {
      return false;
    }
    long least = 0;
    long greatest = 0;
    try {
      for (int row = 0; row < own.size(); row++) {
        long distance =
            Math.subtractExact(own.values()[row], Math.multiplyExact(theirs.values()[row], scale));
        least = Math.min(least, distance);
        greatest = Math.max(greatest, distance);
      }
    } catch (ArithmeticException tooFar) {
      return false;
    }
    return delta.distanceType().holds(Value.of(least))
        && delta.distanceType().holds(Value.of(greatest));
  }

  private static boolean fits(
      DeltaTime delta, Field reference, Column times, Column origins, int row) {
    try {
      long origin = delta.origin(exactly(origins, row), DeltaTime.Unit.of(reference));
      return delta.distanceType().holds(Value.of(Math.subtractExact(exactly(times, row), origin)));
    } catch (ArithmeticException tooFar) {
      return false;
    }
  }

  private static long exactly(Column column, int row) {
    return column instanceof Column.Wides wides
        ? new Value.Whole(wides.high()[row], wides.low()[row]).toBigInteger().longValueExact()
        : ((Column.Longs) column).values()[row];
  }
}
