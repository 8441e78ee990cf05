package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Values for one field in one write. Each write gets another distribution, and so other encodings.
 */
final class RandomValues {
  private static final List<Double> ODD_REALS =
      List.of(
          0.0,
          -0.0,
          Double.NaN,
          Double.POSITIVE_INFINITY,
          Double.NEGATIVE_INFINITY,
          Double.MIN_VALUE,
          Double.MAX_VALUE,
          -Double.MAX_VALUE,
          0.1,
          1.5,
          16_777_217.0,
          0x1p53,
          0x1p63);
  private static final List<String> ODD_STRINGS =
      List.of(
          "",
          " ",
          "a",
          "a ",
          "A",
          "ab",
          "a%b",
          "a_b",
          "a\\b",
          "it's",
          "NULL",
          "443",
          "é",
          "e\u0301",
          "ß",
          "日本語",
          "\uffff",
          "😀",
          "line\nbreak",
          "x".repeat(70),
          "x".repeat(70) + "y");
  private static final List<Value> ODD_ADDRESSES =
      Stream.of(
              "0.0.0.0",
              "10.0.0.1",
              "10.255.255.255",
              "127.255.255.255",
              "128.0.0.0",
              "192.168.0.1",
              "255.255.255.255",
              "::",
              "::1",
              "::fffe:ffff:ffff",
              "::1:0:0:0",
              "2001:db8::1",
              "8000::",
              "fe80::1",
              "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff")
          .map(RandomValues::address)
          .toList();

  private final Dice dice;

  RandomValues(Dice dice) {
    this.dice = dice;
  }

  Supplier<Value> source(Field field) {
    Supplier<Value> values = patterned(plain(field));
    int nulls = field.nullable() ? dice.of(0, 0, 0, 1, 30, 95, 100) : 0;
    return () -> dice.percent(nulls) ? null : values.get();
  }

  /** A value at an edge of the type, or of some way to store or compare it. */
  Value odd(ValueType type) {
    Value value =
        switch (type.kind()) {
          case WHOLE -> oddWhole(type);
          case REAL -> real(type, dice.of(ODD_REALS));
          case ADDRESS -> dice.of(ODD_ADDRESSES);
          case BYTES ->
              type == ValueType.STRING
                  ? Value.of(dice.of(ODD_STRINGS))
                  : new Value.Bytes(
                      HexFormat.of().parseHex(dice.of("", "00", "0000", "7f", "80", "ff", "ff00")));
        };
    return type.holds(value) ? value : odd(type);
  }

  private Supplier<Value> patterned(Supplier<Value> values) {
    return switch (dice.below(7)) {
      case 0 -> {
        List<Value> few = dice.some(1, dice.of(1, 4, 300), values);
        yield () -> dice.of(few);
      }
      case 1 -> {
        Value[] run = {values.get()};
        yield () -> run[0] = dice.below(200) == 0 ? values.get() : run[0];
      }
      case 2 -> {
        Value usual = values.get();
        yield () -> dice.percent(90) ? usual : values.get();
      }
      default -> values;
    };
  }

  private Supplier<Value> plain(Field field) {
    return switch (field.name()) {
      case "tenant" -> () -> Value.of(dice.of("", "acme", "acme ", "Acme", "zürich", "東京"));
      case "shard" -> () -> Value.of(dice.of(Integer.MIN_VALUE, -1, 0, 7, 8, Integer.MAX_VALUE));
      case "proto" -> () -> Value.of(dice.of(0, 1, 6, 6, 6, 17, 17, 255));
      case "grade" -> () -> Value.of(dice.between(-3, 12));
      case "router" -> () -> ODD_ADDRESSES.get(dice.of(1, 5, 8, 13));
      case "size" -> () -> Value.of(dice.bits(dice.of(6, 10, 10, 12, 20, 40)));
      case "price" -> {
        int odd = dice.percent(10) ? 1 : 0;
        yield () ->
            Value.of(
                dice.percent(odd) ? ODD_REALS.get(dice.below(5)) : dice.between(-400, 4000) / 4.0);
      }
      default -> {
        Supplier<Value> usual = ofType(field.type());
        int oddInTenThousand = dice.of(0, 0, 0, 2, 500, 10_000);
        yield () -> dice.below(10_000) < oddInTenThousand ? odd(field.type()) : usual.get();
      }
    };
  }

  private Supplier<Value> ofType(ValueType type) {
    return switch (type.kind()) {
      case WHOLE -> wholes(type);
      case REAL -> {
        double unit = dice.of(List.of(1.0, 100.0, 1000.0, Math.PI, 1e-20, 1e30));
        yield () -> real(type, dice.between(-5000, 100_000) / unit);
      }
      case ADDRESS -> {
        int ipv6 = type == ValueType.IPV4 ? 0 : dice.of(0, 0, 20, 100);
        int hostBits = dice.of(4, 12, 20, 32);
        long network = Integer.toUnsignedLong(dice.of(0x0a00_0000, 0x7fff_0000, 0xc0a8_0000));
        yield () ->
            dice.percent(ipv6)
                ? new Value.Address(0x2001_0db8_0000_0000L | dice.bits(18), dice.bits(2 * hostBits))
                : Value.Address.ipv4(network ^ dice.bits(hostBits));
      }
      case BYTES -> {
        String prefix = dice.of("", "/api/", "/api/v2/é", "user-");
        int bits = dice.of(3, 10, 40);
        yield () -> Value.of(prefix + Long.toString(dice.bits(bits), 36));
      }
    };
  }

  /** A span of some width, which starts at zero or near an odd value. */
  private Supplier<Value> wholes(ValueType type) {
    BigInteger min = ((Value.Whole) type.range().low()).toBigInteger();
    BigInteger max = ((Value.Whole) type.range().high()).toBigInteger();
    int bits = 1 + dice.below(max.subtract(min).bitLength());
    BigInteger centre =
        dice.percent(60) ? BigInteger.ZERO : ((Value.Whole) odd(type)).toBigInteger();
    BigInteger span = BigInteger.ONE.shiftLeft(bits);
    BigInteger first =
        centre.subtract(span.shiftRight(1)).min(max.subtract(span).add(BigInteger.ONE)).max(min);
    return () ->
        Value.Whole.of(first.add(new Value.Whole(0, dice.bits(bits)).toBigInteger()).min(max));
  }

  private Value oddWhole(ValueType type) {
    if (dice.percent(30)) {
      return dice.percent(50) ? type.range().low() : type.range().high();
    }
    BigInteger power = BigInteger.ONE.shiftLeft(dice.of(0, 0, 7, 8, 15, 16, 31, 32, 53, 62, 63));
    BigInteger near = power.add(BigInteger.valueOf(dice.between(-1, 1)));
    return Value.Whole.of(dice.percent(30) ? near.negate() : near);
  }

  private static Value real(ValueType type, double value) {
    return Value.of(type == ValueType.FLOAT ? (double) (float) value : value);
  }

  private static Value address(String text) {
    ByteBuffer bytes = ByteBuffer.wrap(InetAddress.ofLiteral(text).getAddress());
    return bytes.remaining() == 4
        ? Value.Address.ipv4(Integer.toUnsignedLong(bytes.getInt()))
        : new Value.Address(bytes.getLong(), bytes.getLong());
  }
}
