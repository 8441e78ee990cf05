package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;

/**
 * Literals to compare a field with: its own values, their neighbours and odd ones, in many
 * spellings.
 */
final class Literals {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS").withZone(ZoneOffset.UTC);
  private static final BigInteger MAPPED = BigInteger.valueOf(Value.Address.IPV4_PREFIX);

  private final Dice dice;
  private final RandomData data;
  private final Schema dataset;

  Literals(Dice dice, RandomData data, Schema dataset) {
    this.dice = dice;
    this.data = data;
    this.dataset = dataset;
  }

  /** An address as the number that plain DuckDB holds. */
  static BigInteger number(Value.Address address) {
    return new BigInteger(
        1, ByteBuffer.allocate(16).putLong(address.high()).putLong(address.low()).array());
  }

  static String timeText(long micros) {
    return TIME.format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS));
  }

  static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  Value value(Field field) {
    return data.sample(dataset, field);
  }

  /** In any spelling that compares with the field. */
  String near(Field field) {
    if (dice.percent(2)) {
      return "NULL";
    }
    return switch (value(field)) {
      case Value.Whole whole when field.type() == ValueType.TIMESTAMP ->
          seconds(whole.low() + dice.between(-1, 1));
      case Value.Whole whole when field.type().isInteger() -> integer(whole.toBigInteger());
      case Value.Real real when Math.abs(real.value()) < 1e9 && dice.percent(50) ->
          BigDecimal.valueOf(real.value())
              .setScale(dice.below(4), RoundingMode.DOWN)
              .toPlainString();
      case Value.Address address when address.isIpv4() && dice.percent(15) ->
          Sql.either(Long.toString(address.low() & 0xffff_ffffL), plain(number(address)));
      case Value value -> exact(field.type(), value);
    };
  }

  /** In the field's own type. */
  String exact(Field field) {
    return exact(field.type(), value(field));
  }

  /** A time for a timestamp field. */
  String seconds(long seconds) {
    String text = quoted(timeText(seconds * 1_000_000).substring(0, 19));
    return switch (dice.below(10)) {
      case 0, 1 -> Sql.either(text, "epoch(" + text + "::TIMESTAMPTZ)");
      case 2 -> {
        String ago = "now() - INTERVAL " + dice.of(1, 400, 9000) + " DAY";
        yield dice.percent(20) ? Sql.either(ago, "epoch(" + ago + ")") : seconds + ".5";
      }
      default -> Long.toString(seconds);
    };
  }

  /** A date or a time, mostly where a period of the data begins or ends. */
  String day() {
    String day =
        "2026-" + dice.of("10-24", "10-25", "10-25", "10-26", "10-19", "10-01", "11-01", "01-01");
    String time = day + dice.of("", "", " 00:00:00", " 00:00:00.000001", " 02:30:00");
    return switch (dice.below(20)) {
      case 0 -> dice.of("NULL", "DATE 'infinity'", "DATE '1500-03-01'");
      case 1, 2, 3 -> "TIMESTAMP " + quoted(time);
      case 4, 5, 6 -> "TIMESTAMPTZ " + quoted(dice.of(time, day + " 00:00:00+00"));
      case 7, 8, 9, 10, 11, 12 -> "DATE " + quoted(day);
      default -> quoted(time);
    };
  }

  /** A time for a datetime field. Without an offset, it is read in the session's zone. */
  String micros(long micros) {
    String text = timeText(micros);
    return switch (dice.below(8)) {
      case 0 -> "TIMESTAMP " + quoted(text);
      case 1 -> "DATE " + quoted(text.substring(0, 10));
      case 2 -> quoted(text);
      case 3 -> quoted(text + "+00");
      default -> "TIMESTAMPTZ " + quoted(text + "+00");
    };
  }

  String inNetwork(String operand, Field field) {
    Value.Address address = (Value.Address) value(field);
    int prefix =
        address.isIpv4() ? dice.of(0, 1, 8, 20, 24, 31, 32) : dice.of(16, 32, 48, 64, 65, 127, 128);
    BigInteger hosts =
        BigInteger.ONE.shiftLeft((address.isIpv4() ? 32 : 128) - prefix).subtract(BigInteger.ONE);
    BigInteger first = number(address).andNot(hosts);
    String family =
        address.isIpv4() || prefix >= 96
            ? ""
            : " AND %s // %s <> 65535".formatted(operand, plain(BigInteger.ONE.shiftLeft(32)));
    return Sql.either(
        "in_network(%s, '%s/%d')".formatted(operand, addressText(first), prefix),
        "(%s BETWEEN %s AND %s%s)"
            .formatted(operand, plain(first), plain(first.or(hosts)), family));
  }

  /** The first address of the operand's network. */
  String network(String operand) {
    int prefix = dice.of(1, 8, 16, 24, 30, 32);
    int longPrefix = dice.of(prefix, 48, 64, 100, 128);
    return Sql.either(
        "network(%s, %d%s)"
            .formatted(operand, prefix, longPrefix == prefix ? "" : ", " + longPrefix),
        "(%1$s - %1$s %% CASE WHEN %1$s BETWEEN %2$s AND %3$s THEN %4$s ELSE %5$s END)"
            .formatted(
                operand,
                plain(MAPPED),
                plain(MAPPED.add(BigInteger.valueOf(0xffff_ffffL))),
                plain(BigInteger.ONE.shiftLeft(32 - prefix)),
                plain(BigInteger.ONE.shiftLeft(128 - longPrefix))));
  }

  private String integer(BigInteger value) {
    return switch (dice.below(14)) {
      case 0 -> value + ".0";
      case 1 -> value + ".5";
      case 2 -> value + "e0";
      case 3 -> "(" + value + ")::HUGEINT";
      case 4 -> quoted(value.toString());
      case 5 -> value.add(BigInteger.ONE).toString();
      case 6 -> value.subtract(BigInteger.ONE).toString();
      case 7 -> dice.of("-1", "256", "70000", "4294967296", "18446744073709551616", "(2 + 4)");
      default -> value.toString();
    };
  }

  private String exact(ValueType type, Value value) {
    return switch (value) {
      case Value.Whole whole when type == ValueType.BOOLEAN -> Boolean.toString(whole.low() != 0);
      case Value.Whole whole when type == ValueType.DATETIME -> micros(whole.low());
      case Value.Whole whole -> whole.toString();
      case Value.Real real -> "'" + real + "'::" + (type == ValueType.FLOAT ? "FLOAT" : "DOUBLE");
      case Value.Bytes bytes when type == ValueType.STRING -> quoted(bytes.toString());
      case Value.Bytes bytes ->
          "'" + HexFormat.of().withPrefix("\\x").formatHex(bytes.bytes()) + "'::BLOB";
      case Value.Address address ->
          Sql.either(quoted(addressText(number(address))), plain(number(address)));
    };
  }

  private static String plain(BigInteger address) {
    return "'" + address + "'::UHUGEINT";
  }

  private static String addressText(BigInteger address) {
    try {
      return InetAddress.getByAddress(HexFormat.of().parseHex("%032x".formatted(address)))
          .getHostAddress();
    } catch (UnknownHostException e) {
      throw new AssertionError(e);
    }
  }
}
