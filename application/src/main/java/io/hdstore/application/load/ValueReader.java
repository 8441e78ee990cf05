package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.BlobKey;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column into one sort of field, in three ways from the cheapest: the whole column as it
 * is, a value in its usual form, and a value as text in any spelling. A value that does not fit is
 * a {@link Misfit}.
 */
interface ValueReader {
  static ValueReader of(Field field, Cells cells, Conventions conventions, Set<String> notices) {
    return switch (field.mapping()) {
      case null -> ofStored(field, cells, conventions, notices);
      case BlobKey _ -> ofStored(field, cells, conventions, notices);
      case Enumeration labels -> new LabelReader(labels, cells, conventions);
      case ArrayOf array -> new ArrayReader(array, cells, conventions, notices);
      case BigWhole type -> new BigWholeReader(type, cells, conventions);
      case Notated type -> new NotationReader(type);
      case Decimal decimal -> new DecimalReader(decimal, cells, conventions);
      case DeltaTime delta -> new DeltaTimeReader(delta, cells, conventions);
    };
  }

  private static ValueReader ofStored(
      Field field, Cells cells, Conventions conventions, Set<String> notices) {
    ValueType type = field.type();
    return switch (type.kind()) {
      case WHOLE ->
          type.isTime()
              ? new TimeReader(field, cells, conventions, notices)
              : new WholeReader(type, cells, conventions);
      case REAL -> new RealReader(type, cells, conventions);
      case ADDRESS -> new AddressReader(type, cells);
      case BYTES -> new BytesReader(type, cells);
    };
  }

  /** The column, if every value that is not null fits with no change. */
  default @Nullable Column asIs() {
    return null;
  }

  /** Adds a row that is not null if its form is a usual one, and says whether it did. */
  default boolean addUsual(int row, ColumnBuilder out) {
    return false;
  }

  /** Adds a row from its {@link Cells#word}. */
  void addWord(String word, int row, ColumnBuilder out);

  /** The column's whole numbers, if all lie between these bounds. */
  static @Nullable Column wholesWithin(Cells cells, long min, long max) {
    Column.Longs wholes = cells.wholes();
    if (wholes == null) {
      return null;
    }
    ValueType stated = cells.statedType();
    boolean fitsByType = stated != null && min <= least(stated) && greatest(stated) <= max;
    return fitsByType ? wholes : within(wholes, min, max);
  }

  /** The column, if all its values lie between these bounds. */
  static @Nullable Column within(Column.Longs wholes, long min, long max) {
    long[] values = wholes.values();
    for (int row = 0; row < wholes.size(); row++) {
      if ((values[row] < min || values[row] > max) && !wholes.isNull(row)) {
        return null;
      }
    }
    return wholes;
  }

  /** The least long that a type of whole numbers holds. */
  static long least(ValueType type) {
    Value.Whole min = (Value.Whole) Objects.requireNonNull(type.range().low());
    return min.fitsLong() ? min.low() : Long.MIN_VALUE;
  }

  /** The greatest long that a type of whole numbers holds. */
  static long greatest(ValueType type) {
    Value.Whole max = (Value.Whole) Objects.requireNonNull(type.range().high());
    return max.fitsLong() ? max.low() : Long.MAX_VALUE;
  }
}
