package io.hdstore.benchmarks.measure;

import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What is kept of a result to compare it with another engine's. An address or network counts as its
 * number, and a time as Unix seconds, because engines present those differently.
 *
 * @param digest of every value but the floating-point ones
 * @param reals the floating-point values, whose last digits depend on the order of summing
 */
public record Answer(long rows, long digest, double[] reals) {
  private static final double TOLERANCE = 1e-9;
  private static final long NULL = 0x6e75_6c6c_6e75_6c6cL;

  private static final long HALF_FACTOR = 0xc2b2_ae3d_27d4_eb4fL;

  private enum Form {
    WHOLE,
    REAL,
    BOOLEAN,
    TIME,
    TEXT,
    WIDE_ADDRESS,
    /** The upper half of the address in the next column. */
    UPPER_HALF
  }

  /** Reads every value of every row. */
  public static Answer read(ResultSet result, boolean ordered) throws SQLException {
    Form[] forms = forms(result.getMetaData());
    DoubleStream.Builder reals = DoubleStream.builder();
    long rows = 0;
    long digest = 0;
    while (result.next()) {
      long row = ordered ? rows : 0;
      for (int column = 1; column <= forms.length; column++) {
        long value = value(result, column, forms[column - 1], reals);
        row += result.wasNull() ? NULL : value;
        row = forms[column - 1] == Form.UPPER_HALF ? row : mix(row);
      }
      digest += row;
      rows++;
    }
    return new Answer(rows, digest, reals.build().toArray());
  }

  public boolean agreesWith(Answer other) {
    return rows == other.rows
        && digest == other.digest
        && reals.length == other.reals.length
        && IntStream.range(0, reals.length)
            .allMatch(i -> Math.abs(reals[i] - other.reals[i]) <= TOLERANCE * Math.abs(reals[i]));
  }

  private static Form[] forms(ResultSetMetaData columns) throws SQLException {
    Form[] forms = new Form[columns.getColumnCount()];
    for (int i = 0; i < forms.length; i++) {
      forms[i] =
          switch (columns.getColumnTypeName(i + 1).toLowerCase(Locale.ROOT)) {
            case "float4", "float8", "float", "double" -> Form.REAL;
            case "bool", "boolean" -> Form.BOOLEAN;
            case "timestamp", "timestamptz" -> Form.TIME;
            case "text", "varchar", "inet", "cidr" -> Form.TEXT;
            case "uhugeint" -> Form.WIDE_ADDRESS;
            default ->
                columns.getColumnLabel(i + 1).endsWith("_high") ? Form.UPPER_HALF : Form.WHOLE;
          };
    }
    return forms;
  }

  private static long value(ResultSet result, int column, Form form, DoubleStream.Builder reals)
      throws SQLException {
    return switch (form) {
      case WHOLE -> result.getLong(column);
      case UPPER_HALF -> result.getLong(column) * HALF_FACTOR;
      case WIDE_ADDRESS ->
          result.getObject(column) instanceof BigInteger number
              ? address(new Value.Address(number.shiftRight(64).longValue(), number.longValue()))
              : 0;
      case BOOLEAN -> result.getBoolean(column) ? 1 : 0;
      case TEXT -> text(Objects.requireNonNullElse(result.getString(column), ""));
      case TIME -> {
        Timestamp time = result.getTimestamp(column);
        Instant instant = time == null ? Instant.EPOCH : time.toInstant();
        yield instant.getEpochSecond() + ((long) instant.getNano() << 32);
      }
      case REAL -> {
        double real = result.getDouble(column);
        reals.add(result.wasNull() ? 0 : real);
        yield 0;
      }
    };
  }

  /** It does not branch on dots, whose places no processor can predict. */
  private static long text(String text) {
    long address = 0;
    int octet = 0;
    int dots = 0;
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next == '/') {
        break;
      }
      if (next < '.' || next > '9') {
        Value.Address ipv6 = text.contains(":") ? Addresses.parse(text).orElse(null) : null;
        return ipv6 == null ? text.hashCode() : address(ipv6);
      }
      int ifDot = (next - '0') >> 31;
      address = (address << (8 & ifDot)) + (octet & ifDot);
      octet = (10 * octet + next - '0') & ~ifDot;
      dots -= ifDot;
    }
    return dots == 3 ? (address << 8) + octet : text.hashCode();
  }

  private static long address(Value.Address address) {
    return address.isIpv4()
        ? address.low() & 0xffff_ffffL
        : address.high() * HALF_FACTOR + address.low();
  }

  private static long mix(long value) {
    long mixed = (value + 1) * 0x9e37_79b9_7f4a_7c15L;
    return mixed ^ (mixed >>> 29);
  }
}
