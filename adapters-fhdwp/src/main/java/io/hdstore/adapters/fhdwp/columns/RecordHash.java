package io.hdstore.adapters.fhdwp.columns;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The hash behind {@code verify_hash}. It covers the values of a stream's records in their order,
 * and is the same however they are cut into frames or encoded, so it also holds across relays.
 */
public final class RecordHash {
  private static final long FACTOR = 0x9e37_79b9_7f4a_7c15L;

  private final CRC32C crc = new CRC32C();
  private long[] columns = {};
  private long records;

  public void add(Rows rows) {
    if (rows.size() == 0) {
      return;
    }
    records += rows.size();
    columns = Arrays.copyOf(columns, Math.max(columns.length, rows.columns().size()));
    for (int i = 0; i < rows.columns().size(); i++) {
      Column column = rows.column(i);
      long hash = columns[i];
      for (int row = 0; row < rows.size(); row++) {
        hash = column.isNull(row) ? mix(hash, FACTOR) : mixValue(hash, column, row);
      }
      columns[i] = hash;
    }
  }

  public long value() {
    return Arrays.stream(columns).reduce(mix(0, records), RecordHash::mix);
  }

  /**
   * @param stream what to call it, such as "the write"
   */
  public void verify(long expected, String stream) {
    if (expected != value()) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "The records of %s changed on their way: their hash is %016x, and was %016x"
              .formatted(stream, value(), expected));
    }
  }

  private long mixValue(long hash, Column column, int row) {
    return switch (column) {
      case Column.Longs longs -> mixNumber(hash, longs.values()[row] >> 63, longs.values()[row]);
      case Column.Wides wides -> mixNumber(hash, wides.high()[row], wides.low()[row]);
      case Column.Doubles doubles -> mix(hash, Double.doubleToLongBits(doubles.values()[row]));
      case Column.Bytes text -> {
        int length = text.ends()[row] - text.starts()[row];
        crc.reset();
        crc.update(text.data(), text.starts()[row], length);
        yield mix(hash, crc.getValue() << 32 | length);
      }
      case Column.Lists _ -> throw new IllegalArgumentException("A list travels as its bytes");
    };
  }

  /** A value hashes alike in the narrow and the wide form. */
  private static long mixNumber(long hash, long high, long low) {
    if (Value.Address.isIpv4(high, low)) {
      return mix(hash, low & 0xffff_ffffL);
    }
    return mix(high == low >> 63 ? hash : mix(hash, high), low);
  }

  private static long mix(long hash, long word) {
    return ((Long.rotateLeft(hash, 23) ^ word) + 1) * FACTOR;
  }
}
