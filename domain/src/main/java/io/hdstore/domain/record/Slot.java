package io.hdstore.domain.record;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;
import org.jspecify.annotations.Nullable;

/**
 * Where one field lies in each record.
 *
 * @param nullBit counted from the record's start, or -1 if the field is not nullable
 * @param stride the bytes in a record
 */
record Slot(Field field, int offset, int width, int nullBit, int stride) {
  boolean @Nullable [] readNulls(byte[] records, int from, int count) {
    if (nullBit < 0) {
      return null;
    }
    boolean[] nulls = new boolean[count];
    boolean any = false;
    for (int row = 0; row < count; row++) {
      nulls[row] = (records[from + row * stride + nullBit / 8] >> (nullBit % 8) & 1) != 0;
      any |= nulls[row];
    }
    return any ? nulls : null;
  }

  void writeNulls(Column column, byte[] records) {
    for (int row = 0; column.nulls() != null && row < column.size(); row++) {
      if (column.isNull(row)) {
        if (nullBit < 0) {
          throw new RecordFault(row, field, "has no value, and is not nullable");
        }
        records[row * stride + nullBit / 8] |= (byte) (1 << (nullBit % 8));
      }
    }
  }
}
