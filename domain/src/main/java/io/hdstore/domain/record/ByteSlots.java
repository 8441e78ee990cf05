package io.hdstore.domain.record;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Values that are stored as bytes. In a record a string is padded with zeros, an array has its
 * length in four bytes first, and anything else fills its range.
 */
final class ByteSlots {
  private static final int PREFIX = Integer.BYTES;

  private ByteSlots() {}

  static Column read(Slot slot, byte[] records, int from, int count, boolean @Nullable [] nulls) {
    ByteBuffer in = ByteBuffer.wrap(records);
    ColumnBuilder out = new ColumnBuilder(Kind.BYTES, count);
    for (int row = 0, at = from + slot.offset(); row < count; row++, at += slot.stride()) {
      int end = at + slot.width();
      if (nulls != null && nulls[row]) {
        out.addNull();
      } else if (slot.field().mapping() instanceof ArrayOf) {
        int length = slot.width() < PREFIX ? -1 : in.getInt(at);
        if (length < 0 || length > slot.width() - PREFIX) {
          throw new RecordFault(row, slot.field(), "has a length that passes the end of its bytes");
        }
        out.addBytes(records, at + PREFIX, at + PREFIX + length);
      } else {
        while (slot.field().type() == ValueType.STRING && end > at && records[end - 1] == 0) {
          end--;
        }
        out.addBytes(records, at, end);
      }
    }
    Column.Bytes column = (Column.Bytes) out.build();
    for (int row = 0; slot.field().mapping() == BigWhole.INT256 && row < count; row++) {
      if (!column.isNull(row)) {
        flipSign(column.data(), column.starts()[row]);
      }
    }
    return column;
  }

  static void write(Slot slot, Column.Bytes column, byte[] records) {
    ByteBuffer out = ByteBuffer.wrap(records);
    boolean array = slot.field().mapping() instanceof ArrayOf;
    boolean string = slot.field().type() == ValueType.STRING;
    for (int row = 0, at = slot.offset(); row < column.size(); row++, at += slot.stride()) {
      if (column.isNull(row)) {
        continue;
      }
      int start = column.starts()[row];
      int length = column.ends()[row] - start;
      int needed = length + (array ? PREFIX : 0);
      if ((array || string) ? needed > slot.width() : needed != slot.width()) {
        throw new RecordFault(
            row,
            slot.field(),
            "has %d bytes in a record, and the value takes %d".formatted(slot.width(), needed));
      }
      if (string && length > 0 && column.data()[start + length - 1] == 0) {
        throw new RecordFault(row, slot.field(), "ends with a NUL, which would pass for padding");
      }
      out.position(at);
      (array ? out.putInt(length) : out).put(column.data(), start, length);
      if (slot.field().mapping() == BigWhole.INT256) {
        flipSign(records, at);
      }
    }
  }

  /** Between two's complement and the stored form, which is the distance from the least value. */
  private static void flipSign(byte[] bytes, int at) {
    bytes[at] ^= Byte.MIN_VALUE;
  }
}
