package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.TimeText;
import io.hdstore.interchange.text.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Objects;
import java.util.UUID;

/** Turns a parameter in PostgreSQL's binary format into its text format. */
final class BinaryParameters {
  private static final int MOST_NUMERIC_GROUPS = 100;

  private BinaryParameters() {}

  static String text(int oid, byte[] bytes, int number) {
    PgType type = PgType.withOid(oid);
    if (type == null) {
      throw new WireError(
          WireError.NOT_SUPPORTED,
          "Parameter $" + number + " has the unknown type " + oid + ". Send it as text");
    }
    try {
      return oid == type.oid() ? value(type, bytes) : array(type, ByteBuffer.wrap(bytes));
    } catch (BufferUnderflowException | IllegalArgumentException | ArithmeticException malformed) {
      throw new WireError(
          WireError.INVALID_BINARY_VALUE,
          "Parameter $%s is no binary %s%s that the server can read"
              .formatted(
                  number, type.typeName(), oid == type.oid() ? "" : " array of one dimension"));
    }
  }

  private static String value(PgType type, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    String text =
        switch (type) {
          case BOOL -> in.get() == 0 ? "f" : "t";
          case INT2 -> Short.toString(in.getShort());
          case INT4 -> Integer.toString(in.getInt());
          case INT8 -> Long.toString(in.getLong());
          case OID, REGPROC -> Integer.toUnsignedString(in.getInt());
          case NUMERIC -> numeric(in);
          case FLOAT4 -> Float.toString(in.getFloat());
          case FLOAT8 -> Double.toString(in.getDouble());
          case TEXT, VARCHAR, BPCHAR, NAME, JSON, UNKNOWN ->
              Message.decode(take(in, in.remaining()));
          case CHAR -> Message.decode(take(in, 1)).replace("\0", "");
          case JSONB -> {
            require(in.get() == 1);
            yield Message.decode(take(in, in.remaining()));
          }
          case BYTEA -> "\\x" + HexFormat.of().formatHex(take(in, in.remaining()));
          case INET, CIDR -> address(in);
          case DATE -> since2000(type, in.getInt(), PgType.EPOCH_DAYS, TimeText.INFINITE_DAYS);
          case TIME -> {
            long micros = in.getLong();
            require(micros >= 0);
            yield written(type, Column.Longs.of(micros));
          }
          case TIMESTAMP, TIMESTAMPTZ ->
              since2000(type, in.getLong(), PgType.EPOCH_MICROS, TimeText.INFINITE_MICROS);
          case INTERVAL -> {
            long[] micros = {in.getLong()};
            long[] monthsAndDays = {Long.rotateLeft(in.getLong(), 32)};
            yield written(type, new Column.Wides(1, monthsAndDays, micros, null));
          }
          case UUID -> new UUID(in.getLong(), in.getLong()).toString();
        };
    require(!in.hasRemaining());
    return text;
  }

  private static String since2000(PgType type, long value, long epoch, long infinity) {
    boolean infinite = value == infinity || value == -infinity - 1;
    require(infinite || value < infinity - epoch);
    return written(type, Column.Longs.of(infinite ? value : value + epoch));
  }

  private static String written(PgType type, Column value) {
    return Objects.requireNonNull(ValueText.of(type.sqlType(), value, 0, ZoneOffset.UTC));
  }

  private static String address(ByteBuffer in) {
    int family = in.get();
    int prefix = in.get() & 0xff;
    in.get();
    int bits = 8 * in.get();
    boolean ipv4 = family == BinaryValues.IPV4_FAMILY;
    require(ipv4 ? bits == 32 : family == BinaryValues.IPV6_FAMILY && bits == 128);
    require(prefix <= bits);
    Value.Address address =
        ipv4
            ? Value.Address.ipv4(Integer.toUnsignedLong(in.getInt()))
            : new Value.Address(in.getLong(), in.getLong());
    if (prefix == bits) {
      return address.toString();
    }
    return (!ipv4 && address.isIpv4() ? "::ffff:" : "") + address + "/" + prefix;
  }

  private static String numeric(ByteBuffer in) {
    int groups = in.getChar();
    int weight = in.getShort();
    int sign = in.getChar();
    int scale = in.getChar();
    return switch (sign) {
      case 0xc000 -> "NaN";
      case 0xd000 -> "Infinity";
      case 0xf000 -> "-Infinity";
      default -> {
        require(sign == 0 || sign == BinaryValues.NEGATIVE_NUMERIC);
        require(Math.max(Math.max(groups, Math.abs(weight)), scale / 4) <= MOST_NUMERIC_GROUPS);
        BigDecimal value = BigDecimal.ZERO;
        for (int i = 0; i < groups; i++) {
          int group = in.getChar();
          require(group < 10_000);
          value = value.add(BigDecimal.valueOf(sign == 0 ? group : -group, 4 * (i - weight)));
        }
        yield value.setScale(scale, RoundingMode.DOWN).toPlainString();
      }
    };
  }

  private static String array(PgType type, ByteBuffer in) {
    int dimensions = in.getInt();
    in.getInt(); // Whether any element is null
    require(in.getInt() == type.oid() && (dimensions == 0 || dimensions == 1));
    int count = dimensions == 0 ? 0 : (int) (in.getLong() >> 32); // Without the first index
    OutputBuffer out = new OutputBuffer();
    out.put('{');
    for (int i = 0; i < count; i++) {
      if (i > 0) {
        out.put(',');
      }
      int length = in.getInt();
      if (length == -1) {
        out.put("NULL");
      } else {
        byte[] text = value(type, take(in, length)).getBytes(UTF_8);
        TextValues.writeElement(text, text.length, out);
      }
    }
    out.put('}');
    require(!in.hasRemaining());
    return out.toString();
  }

  private static byte[] take(ByteBuffer in, int length) {
    require(length >= 0 && length <= in.remaining());
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }

  private static void require(boolean wellFormed) {
    if (!wellFormed) {
      throw new IllegalArgumentException("Malformed value");
    }
  }
}
