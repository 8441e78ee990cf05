package io.hdstore.application.follow;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A hash of each row's values, which a new field or a column's physical form leaves as it is.
 * Ledgers keep these, so they must never change.
 */
public final class RowHashes {
  private static final long ODD = 0xd6e8_feb8_6659_fd93L;

  private RowHashes() {}

  public static long[] of(Schema schema, Rows rows) {
    long[] hashes = new long[rows.size()];
    for (int i = 0; i < rows.columns().size(); i++) {
      Field field = schema.fields().get(i);
      if (!Columns.isAllNull(rows.column(i))) {
        add(hashes, rows.column(i), field.kind(), salt(field.id()));
      }
    }
    return hashes;
  }

  /** Sets a column's values apart from those of others. */
  public static long salt(int column) {
    return mix(mix(column + 1L)) | 1;
  }

  public static long mix(long value) {
    long product = (value ^ (value >>> 32)) * ODD;
    return product ^ (product >>> 29);
  }

  /** One odd multiplier for each column is enough, since words seldom differ only in high bits. */
  private static void add(long[] hashes, Column column, Kind kind, long salt) {
    boolean[] nulls = column.nulls();
    long[] words = words(column, kind, hashes.length);
    if (nulls == null) {
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] += (words[row] + salt) * salt;
      }
      return;
    }
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] += nulls[row] ? 0 : (words[row] + salt) * salt;
    }
  }

  private static long[] words(Column column, Kind kind, int size) {
    return switch (column) {
      case Column.Longs longs -> longs.values();
      case Column.Doubles doubles -> {
        long[] words = new long[size];
        Arrays.setAll(words, row -> mix(Double.doubleToLongBits(doubles.values()[row])));
        yield words;
      }
      case Column.Wides wides -> narrowed(wides, kind == Kind.ADDRESS);
      case Column.Bytes bytes -> checksums(bytes);
      case Column.Lists _ -> throw new IllegalArgumentException("A list is written as its bytes");
    };
  }

  private static long[] narrowed(Column.Wides wides, boolean addresses) {
    long[] words = new long[wides.size()];
    for (int row = 0; row < words.length; row++) {
      long high = wides.high()[row];
      long low = wides.low()[row];
      if (addresses && Value.Address.isIpv4(high, low)) {
        words[row] = low & 0xffff_ffffL;
      } else {
        words[row] = !addresses && high == low >> 63 ? low : low + mix(mix(high + ODD));
      }
    }
    return words;
  }

  public static long[] checksums(Column.Bytes bytes) {
    CRC32C crc = new CRC32C();
    long[] words = new long[bytes.size()];
    int[] starts = bytes.starts();
    int[] ends = bytes.ends();
    for (int row = 0; row < words.length; row++) {
      if (!bytes.isNull(row)) {
        crc.reset();
        crc.update(bytes.data(), starts[row], ends[row] - starts[row]);
        words[row] = crc.getValue() << 32 | (ends[row] - starts[row]);
      }
    }
    return words;
  }
}
