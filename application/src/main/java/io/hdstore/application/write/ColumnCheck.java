package io.hdstore.application.write;

import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Finds the first value in a column that its field cannot hold. */
final class ColumnCheck {
  private ColumnCheck() {}

  /** A row of the column, and what is wrong with it. */
  record Fault(int row, String reason) {}

  static @Nullable Fault firstFault(Schema dataset, Field field, Column column) {
    Kind kind = field.kind();
    boolean numeric = kind == Kind.WHOLE || kind == Kind.ADDRESS;
    Fault misfit =
        switch (column) {
          case Column.Longs longs when numeric -> checkLongs(field, longs);
          case Column.Wides wides when numeric -> checkWides(field, wides);
          case Column.Doubles doubles when kind == Kind.REAL -> checkDoubles(field, doubles);
          case Column.Bytes bytes when kind == Kind.BYTES -> checkBytes(dataset, field, bytes);
          default ->
              new Fault(
                  0,
                  "a column of %s does not fit %s"
                      .formatted(
                          column.getClass().getSimpleName().toLowerCase(Locale.ROOT),
                          describe(field)));
        };
    Fault meaningless = checkMapping(field, column, misfit == null ? column.size() : misfit.row());
    misfit = meaningless == null ? misfit : meaningless;
    boolean[] nulls = column.nulls();
    if (nulls != null && !field.nullable()) {
      int end = misfit == null ? column.size() : misfit.row();
      for (int row = 0; row < end; row++) {
        if (nulls[row]) {
          return new Fault(row, describe(field) + " has no value, and is not nullable");
        }
      }
    }
    return misfit;
  }

  private static @Nullable Fault checkMapping(Field field, Column column, int end) {
    Mapping mapping = field.mapping();
    if (mapping == null || mapping.holdsEveryValue() || Columns.isAllNull(column)) {
      return null;
    }
    if (mapping instanceof Enumeration labels
        && column instanceof Column.Longs codes
        && labels.namesAll(codes)) {
      return null;
    }
    for (int row = 0; row < end; row++) {
      Value value = Columns.value(column, field.kind(), row);
      if (value != null && !mapping.holds(value)) {
        return new Fault(
            row,
            mapping instanceof Enumeration labels
                ? "%s has no label for %s, and its enum %s has no default"
                    .formatted(describe(field), value, labels.name())
                : "the stored form of a value does not fit " + describe(field));
      }
    }
    return null;
  }

  private static @Nullable Fault checkLongs(Field field, Column.Longs column) {
    long min = 0;
    long max = 0xffff_ffffL;
    if (field.type().range().low() instanceof Value.Whole low
        && field.type().range().high() instanceof Value.Whole high) {
      min = low.fitsLong() ? low.low() : Long.MIN_VALUE;
      max = high.fitsLong() ? high.low() : Long.MAX_VALUE;
    }
    long[] values = column.values();
    if (Columns.isAllNull(column)
        || max - min == -1
        || Long.compareUnsigned(bitsAbove(min, values, column.size()), max - min) <= 0) {
      return null;
    }
    for (int row = 0; row < column.size(); row++) {
      if ((values[row] < min || values[row] > max) && !column.isNull(row)) {
        return misfit(row, values[row], field);
      }
    }
    return null;
  }

  /** At least the greatest distance from {@code min}, by a loop that has no branch. */
  private static long bitsAbove(long min, long[] values, int size) {
    long bits = 0;
    for (int row = 0; row < size; row++) {
      bits |= values[row] - min;
    }
    return bits;
  }

  private static @Nullable Fault checkWides(Field field, Column.Wides column) {
    ValueType type = field.type();
    if (type == ValueType.IPV6 || type == ValueType.INT128) {
      return null;
    }
    for (int row = 0; row < column.size(); row++) {
      long high = column.high()[row];
      long low = column.low()[row];
      if (column.isNull(row) || (type == ValueType.UINT64 && high == 0)) {
        continue;
      }
      Value value =
          field.kind() == Kind.ADDRESS ? new Value.Address(high, low) : new Value.Whole(high, low);
      if (!type.holds(value)) {
        return misfit(row, value, field);
      }
    }
    return null;
  }

  private static @Nullable Fault checkDoubles(Field field, Column.Doubles column) {
    if (field.type() == ValueType.FLOAT) {
      double[] values = column.values();
      for (int row = 0; row < column.size(); row++) {
        double value = values[row];
        if ((float) value != value && !Double.isNaN(value) && !column.isNull(row)) {
          return misfit(row, value, field);
        }
      }
    }
    return null;
  }

  private static @Nullable Fault checkBytes(Schema dataset, Field field, Column.Bytes column) {
    int limit = field.equals(dataset.batchField()) ? BatchId.LENGTH : Write.MAX_VALUE_BYTES;
    if (field.bytes() != null && field.isPlain()) {
      limit = Math.min(limit, field.bytes().end() - field.bytes().first());
    }
    byte[] data = column.data();
    // One look at all the bytes spares one at each row, unless the rows use few of them.
    boolean isAscii = data.length <= 256L * column.size() && Utf8.isAscii(data, 0, data.length);
    Utf8 text = field.type() == ValueType.STRING && !isAscii ? new Utf8() : null;
    if (text == null && data.length <= limit) {
      return null;
    }
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        continue;
      }
      int start = column.starts()[row];
      int end = column.ends()[row];
      if (end - start > limit) {
        return new Fault(
            row,
            "a value of %d bytes does not fit %s, which %sholds at most %d"
                .formatted(
                    end - start,
                    describe(field),
                    field.equals(dataset.batchField()) ? "is the batch ID and " : "",
                    limit));
      }
      if (text != null && !text.isValid(data, start, end)) {
        return new Fault(row, "the value of " + describe(field) + " is not UTF-8");
      }
    }
    return null;
  }

  private static Fault misfit(int row, Object value, Field field) {
    return new Fault(row, "\"" + value + "\" does not fit " + describe(field));
  }

  private static String describe(Field field) {
    return field.name() + " (" + field.typeLabel() + ")";
  }
}
