package io.hdstore.adapters.pgwire;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.TimeText;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.UUID;

/** PostgreSQL's binary format, for results. */
final class BinaryValues {
  static final int IPV4_FAMILY = 2;
  static final int IPV6_FAMILY = 3;
  static final int NEGATIVE_NUMERIC = 0x4000;

  private BinaryValues() {}

  static CellWriter writer(SqlType type, Column column, ZoneId zone) {
    long[] longs = column instanceof Column.Longs narrow ? narrow.values() : new long[0];
    double[] reals = column instanceof Column.Doubles doubles ? doubles.values() : new double[0];
    if (type.equals(SqlType.OBJECT_ID)) {
      return (row, out) -> out.putInt32((int) longs[row]);
    }
    if (type.equals(SqlType.LETTER)) {
      return letters((Column.Bytes) column);
    }
    return switch (type.name()) {
      case BOOLEAN -> (row, out) -> out.put((int) longs[row]);
      case SMALLINT -> (row, out) -> out.putInt16((int) longs[row]);
      case INTEGER -> (row, out) -> out.putInt32((int) longs[row]);
      case BIGINT, TIME -> (row, out) -> out.putInt64(longs[row]);
      case HUGEINT, DECIMAL -> numerics(column, type.scale());
      case REAL -> (row, out) -> out.putInt32(Float.floatToRawIntBits((float) reals[row]));
      case DOUBLE -> (row, out) -> out.putInt64(Double.doubleToRawLongBits(reals[row]));
      case TEXT, JSON, BYTES ->
          type.equals(SqlType.BIG_INTEGER)
              ? numerics(column, 0)
              : ValueText.bytes((Column.Bytes) column);
      case ADDRESS ->
          column instanceof Column.Wides wides
              ? (row, out) -> writeAddress(wides.high()[row], wides.low()[row], out)
              : (row, out) -> writeIpv4(longs[row], out);
      case DATE ->
          (row, out) ->
              out.putInt32((int) since2000(longs[row], PgType.EPOCH_DAYS, TimeText.INFINITE_DAYS));
      case TIMESTAMP, TIMESTAMPTZ ->
          (row, out) ->
              out.putInt64(since2000(longs[row], PgType.EPOCH_MICROS, TimeText.INFINITE_MICROS));
      case INTERVAL -> intervals(ValueText.wides(column));
      case UUID -> uuids(ValueText.wides(column));
      case LIST -> {
        SqlType element = PgType.arrayElement(type);
        yield element == null
            ? ValueText.writer(type, column, zone)
            : arrays(element, (Column.Lists) column, zone);
      }
    };
  }

  /** Each is one byte, which is zero for no letter. */
  private static CellWriter letters(Column.Bytes column) {
    CellWriter text = ValueText.bytes(column);
    return (row, out) -> {
      int start = out.size();
      text.write(row, out);
      if (out.size() == start) {
        out.put(0);
      }
    };
  }

  private static long since2000(long since1970, long epoch, long infinity) {
    if (since1970 >= infinity) {
      return infinity;
    }
    if (since1970 <= -infinity) {
      return -infinity - 1;
    }
    if (since1970 < epoch - infinity) {
      throw new HdException(
          ErrorCode.EVALUATION_FAILED, "A date is too early for PostgreSQL. Cast it to text");
    }
    return since1970 - epoch;
  }

  private static void writeAddress(long high, long low, OutputBuffer out) {
    if (Value.Address.isIpv4(high, low)) {
      writeIpv4(low, out);
    } else {
      out.putInt32(IPV6_FAMILY << 24 | 128 << 16 | 16);
      out.putInt64(high);
      out.putInt64(low);
    }
  }

  /** The family, the prefix length, a flag for networks and the size come first. */
  private static void writeIpv4(long number, OutputBuffer out) {
    out.putInt32(IPV4_FAMILY << 24 | 32 << 16 | 4);
    out.putInt32((int) number);
  }

  private static CellWriter intervals(Column.Wides column) {
    return (row, out) -> {
      out.putInt64(column.low()[row]);
      out.putInt64(Long.rotateLeft(column.high()[row], 32));
    };
  }

  private static CellWriter uuids(Column.Wides column) {
    return (row, out) -> {
      out.putInt64(column.high()[row]);
      out.putInt64(column.low()[row]);
    };
  }

  private static CellWriter numerics(Column column, int scale) {
    CellWriter unscaled =
        column instanceof Column.Bytes text
            ? ValueText.bytes(text)
            : ValueText.writer(SqlType.of(SqlType.Name.HUGEINT), column, ZoneOffset.UTC);
    OutputBuffer digits = new OutputBuffer();
    return (row, out) -> {
      digits.resize(0);
      unscaled.write(row, digits);
      writeNumeric(digits.array(), digits.size(), scale, out);
    };
  }

  /**
   * A numeric is groups of four digits, counted from the point and without trailing zero groups. In
   * front go their number, the first one's power of 10,000, the sign and the scale.
   */
  private static void writeNumeric(byte[] digits, int length, int scale, OutputBuffer out) {
    int first = digits[0] == '-' ? 1 : 0;
    int end = length;
    while (end > first && digits[end - 1] == '0') {
      end--;
    }
    int point = length - scale;
    int weight = end == first ? 0 : Math.floorDiv(point - first - 1, 4);
    int start = point - 4 * (weight + 1);
    int groups = end == first ? 0 : Math.ceilDiv(end - start, 4);
    out.putInt16(groups);
    out.putInt16(weight);
    out.putInt16(first == 0 ? 0 : NEGATIVE_NUMERIC);
    out.putInt16(scale);
    for (int from = start; from < start + 4 * groups; from += 4) {
      int group = 0;
      for (int i = from; i < from + 4; i++) {
        group = 10 * group + (i >= first && i < end ? digits[i] - '0' : 0);
      }
      out.putInt16(group);
    }
  }

  private static CellWriter arrays(SqlType type, Column.Lists column, ZoneId zone) {
    CellWriter elements = writer(type, column.elements(), zone);
    boolean[] nulls = column.elements().nulls();
    int[] offsets = column.offsets();
    int oid = PgType.oidOf(type);
    return (row, out) -> {
      int count = offsets[row + 1] - offsets[row];
      out.putInt32(count == 0 ? 0 : 1); // Dimensions
      out.putInt32(nulls == null ? 0 : 1);
      out.putInt32(oid);
      if (count > 0) {
        out.putInt32(count);
        out.putInt32(1); // The first index
      }
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        DataRows.writeField(elements, nulls, i, out);
      }
    };
  }
}
