package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.column.ValueTable;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;
import java.util.List;

/** Gives each distinct combination of keys a number, from 0 in the order they are first seen. */
final class GroupNumbers {
  /** A key takes a long, and a byte that says whether that is the value or stands for one. */
  private static final int KEY_BYTES = Long.BYTES + 1;

  private static final byte STANDS_FOR = 1;
  private static final long NULL = -1;

  private final List<Kind> kinds;
  private final ValueTable combinations = new ValueTable();
  private final ValueTable longValues = new ValueTable();
  private final List<ColumnBuilder> keys;

  GroupNumbers(List<Kind> kinds) {
    this.kinds = kinds;
    this.keys = kinds.stream().map(kind -> new ColumnBuilder(kind, 16)).toList();
  }

  int size() {
    return combinations.size();
  }

  /** The keys are held twice: as they are compared, and as they are given out. */
  long bytes() {
    return 2 * (combinations.bytes() + longValues.bytes());
  }

  /** The group of each row, whose first columns are the keys. */
  int[] numbersOf(Rows rows) {
    int width = KEY_BYTES * kinds.size();
    ByteBuffer encoded = ByteBuffer.allocate(width * rows.size());
    for (int key = 0; key < kinds.size(); key++) {
      for (int row = 0; row < rows.size(); row++) {
        encode(rows.column(key), kinds.get(key), row, encoded, row * width + key * KEY_BYTES);
      }
    }
    int[] groups = new int[rows.size()];
    for (int row = 0; row < groups.length; row++) {
      int known = size();
      groups[row] = combinations.numberOf(encoded.array(), row * width, (row + 1) * width);
      for (int key = 0; groups[row] == known && key < keys.size(); key++) {
        keys.get(key).addRow(rows.column(key), row);
      }
    }
    return groups;
  }

  /** The keys of each group. Nothing is added afterwards. */
  List<Column> keys() {
    return keys.stream().map(ColumnBuilder::build).toList();
  }

  private void encode(Column column, Kind kind, int row, ByteBuffer encoded, int at) {
    if (column.isNull(row)) {
      encoded.putLong(at, NULL).put(at + Long.BYTES, STANDS_FOR);
      return;
    }
    switch (column) {
      case Column.Longs longs -> encoded.putLong(at, longs.values()[row]);
      case Column.Doubles doubles ->
          encoded.putLong(at, Double.doubleToLongBits(doubles.values()[row] + 0.0));
      case Column.Bytes bytes ->
          standFor(bytes.data(), bytes.starts()[row], bytes.ends()[row], encoded, at);
      case Column.Wides wides -> {
        long high = wides.high()[row];
        long low = wides.low()[row];
        if (kind == Kind.ADDRESS ? Value.Address.isIpv4(high, low) : high == low >> 63) {
          encoded.putLong(at, kind == Kind.ADDRESS ? low & 0xffff_ffffL : low);
        } else {
          byte[] wide = ValueTable.bytesOf(high, low);
          standFor(wide, 0, wide.length, encoded, at);
        }
      }
      case Column.Lists _ -> throw new IllegalArgumentException("A list is no key");
    }
  }

  private void standFor(byte[] value, int start, int end, ByteBuffer encoded, int at) {
    encoded.putLong(at, longValues.numberOf(value, start, end)).put(at + Long.BYTES, STANDS_FOR);
  }
}
