package io.hdstore.interchange.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a value becomes text. The text is PostgreSQL's, except that a boolean is
 * {@code true} or {@code false} and a list is a JSON array.
 */
public final class ValueText {
  private static final byte[] TRUE = "true".getBytes(US_ASCII);
  private static final byte[] FALSE = "false".getBytes(US_ASCII);

  private ValueText() {}

  /** One value as a string, or null. It makes objects, so it is for small results. */
  public static @Nullable String of(SqlType type, Column column, int row, ZoneId zone) {
    if (column.isNull(row)) {
      return null;
    }
    OutputBuffer out = new OutputBuffer();
    writer(type, column, zone).write(row, out);
    return out.toString();
  }

  /** The name under which users see a type, such as {@code bigint} or {@code inet[]}. */
  public static String typeName(SqlType type) {
    return switch (type.name()) {
      case BOOLEAN,
          SMALLINT,
          INTEGER,
          BIGINT,
          REAL,
          TEXT,
          JSON,
          DATE,
          TIME,
          TIMESTAMP,
          TIMESTAMPTZ,
          INTERVAL,
          UUID ->
          type.name().name().toLowerCase(Locale.ROOT);
      case HUGEINT -> "numeric";
      case DECIMAL -> "numeric(" + type.precision() + "," + type.scale() + ")";
      case DOUBLE -> "double precision";
      case BYTES -> "bytea";
      case ADDRESS -> "inet";
      case LIST -> typeName(Objects.requireNonNull(type.element())) + "[]";
    };
  }

  /** A writer of the column's values, which shows instants in the zone. */
  public static CellWriter writer(SqlType type, Column column, ZoneId zone) {
    return writer(type, column, zone, TimeText.Style.SQL);
  }

  static CellWriter writer(SqlType type, Column column, ZoneId zone, TimeText.Style style) {
    return switch (type.name()) {
      case BOOLEAN -> {
        long[] values = ((Column.Longs) column).values();
        yield (row, out) -> out.put(values[row] == 0 ? FALSE : TRUE);
      }
      case SMALLINT, INTEGER, BIGINT, HUGEINT -> wholes(column);
      case DECIMAL -> type.scale() == 0 ? wholes(column) : decimals(column, type.scale());
      case REAL, DOUBLE -> {
        double[] values = ((Column.Doubles) column).values();
        RealText text = new RealText(type.name() == SqlType.Name.REAL);
        yield (row, out) -> text.write(values[row], out);
      }
      case TEXT, JSON -> bytes((Column.Bytes) column);
      case BYTES -> hexBytes((Column.Bytes) column);
      case ADDRESS -> addresses(column);
      case DATE -> {
        long[] days = ((Column.Longs) column).values();
        TimeText text = new TimeText(zone, style);
        yield (row, out) -> text.writeDate(days[row], out);
      }
      case TIME -> {
        long[] micros = ((Column.Longs) column).values();
        yield (row, out) -> TimeText.writeTime(micros[row], out);
      }
      case TIMESTAMP, TIMESTAMPTZ -> {
        long[] micros = ((Column.Longs) column).values();
        boolean zoned = type.name() == SqlType.Name.TIMESTAMPTZ;
        TimeText text = new TimeText(zone, style);
        yield (row, out) -> text.writeTimestamp(micros[row], zoned, out);
      }
      case INTERVAL -> intervals(wides(column));
      case UUID -> uuids(wides(column));
      case LIST -> JsonText.writer(type, column, zone);
    };
  }

  /** A writer of each row's bytes as they are. */
  public static CellWriter bytes(Column.Bytes column) {
    return (row, out) -> out.put(column.data(), column.starts()[row], column.ends()[row]);
  }

  /** A column of signed numbers in its wide form. */
  public static Column.Wides wides(Column column) {
    if (column instanceof Column.Longs(int size, long[] low, boolean[] nulls)) {
      long[] high = new long[size];
      Arrays.setAll(high, row -> low[row] >> 63);
      return new Column.Wides(size, high, low, nulls);
    }
    return (Column.Wides) column;
  }

  private static CellWriter wholes(Column column) {
    if (column instanceof Column.Wides wides) {
      return (row, out) -> WholeText.write(wides.high()[row], wides.low()[row], out);
    }
    long[] values = ((Column.Longs) column).values();
    return (row, out) -> WholeText.write(values[row], out);
  }

  private static CellWriter decimals(Column column, int scale) {
    CellWriter unscaled = wholes(column);
    return (row, out) -> {
      int start = out.size();
      unscaled.write(row, out);
      WholeText.placePoint(start, scale, out);
    };
  }

  private static CellWriter addresses(Column column) {
    if (column instanceof Column.Wides wides) {
      return (row, out) -> writeAddress(wides.high()[row], wides.low()[row], out);
    }
    long[] numbers = ((Column.Longs) column).values();
    return (row, out) -> writeAddress(0, Value.Address.IPV4_PREFIX | numbers[row], out);
  }

  private static void writeAddress(long high, long low, OutputBuffer out) {
    out.resize(Addresses.format(high, low, out.reserve(Addresses.MAX_TEXT_BYTES), out.size()));
  }

  private static CellWriter intervals(Column.Wides column) {
    return (row, out) -> {
      long high = column.high()[row];
      TimeText.writeInterval((int) (high >> 32), (int) high, column.low()[row], out);
    };
  }

  private static CellWriter uuids(Column.Wides column) {
    return (row, out) -> {
      long high = column.high()[row];
      long low = column.low()[row];
      writeHex(high >>> 32, 8, out);
      out.put('-');
      writeHex(high >>> 16, 4, out);
      out.put('-');
      writeHex(high, 4, out);
      out.put('-');
      writeHex(low >>> 48, 4, out);
      out.put('-');
      writeHex(low, 12, out);
    };
  }

  private static CellWriter hexBytes(Column.Bytes column) {
    return (row, out) -> {
      out.put('\\');
      out.put('x');
      for (int i = column.starts()[row]; i < column.ends()[row]; i++) {
        writeHex(column.data()[i], 2, out);
      }
    };
  }

  static void writeHex(long bits, int digits, OutputBuffer out) {
    for (int shift = 4 * (digits - 1); shift >= 0; shift -= 4) {
      out.put(Character.forDigit((int) (bits >>> shift) & 15, 16));
    }
  }
}
