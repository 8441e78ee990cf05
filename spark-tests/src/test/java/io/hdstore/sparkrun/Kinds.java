package io.hdstore.sparkrun;

import static java.util.Map.entry;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows for kinds.json, drawn from each type's awkward values. */
final class Kinds {
  static final int ROWS = 300;

  private static final List<String> TEXTS =
      List.of(
          "",
          "abc",
          "ABC",
          "a\0b",
          "it's",
          "\\",
          "100%",
          "a_b",
          "NULL",
          "; --",
          "$1",
          "12",
          "größe",
          "\uffff",
          "😀",
          " x ",
          "\"q\", [r]");
  private static final List<Instant> TIMES =
      Stream.of(
              "0001-01-01T00:00:00Z",
              "1500-03-01T00:00:00Z",
              "1969-12-31T23:59:59.999999Z",
              "2026-03-28T23:30:00Z",
              "2026-03-29T01:00:00Z",
              "2026-03-29T01:00:00.000001Z",
              "9999-12-31T23:59:59.999999Z")
          .map(Instant::parse)
          .toList();
  private static final List<String> IPV4 =
      List.of("10.0.0.9", "10.0.0.10", "10.0.0.100", "9.0.0.1", "100.0.0.1", "255.255.255.255");
  private static final List<String> ADDRESSES =
      List.of("10.0.0.9", "10.1.0.1", "9.0.0.1", "::1", "::", "2001:db8::1", "fe80::a:0:0:1");
  private static final List<String> ACTIONS =
      List.of("permit", "deny", "Deny all", "None", "other");
  private static final List<BigDecimal> SIZES =
      decimals(
          "0", "99", "100", "101", "300", "3001", "9223372036854775808", "18446744073709551615");
  private static final List<String> INT128 =
      List.of("7", "10", "-3", power(127).negate().toString());

  private static final Map<String, List<?>> VALUES =
      Map.ofEntries(
          entry("at", TIMES),
          entry("flag", List.of(true, false)),
          entry("i8", List.of((short) -128, (short) -5, (short) 0, (short) 127)),
          entry("u8", List.of((short) 0, (short) 6, (short) 17, (short) 255)),
          entry("i16", List.of(Short.MIN_VALUE, (short) -1, (short) 1, Short.MAX_VALUE)),
          entry("u16", List.of(0, 2, 18, 80, 65535)),
          entry("i32", List.of(Integer.MIN_VALUE, -1, 0, 1, 5, Integer.MAX_VALUE)),
          entry("packets", List.of(0L, 1L, 3L, 4294967295L)),
          entry("i64", List.of(Long.MIN_VALUE, -61L, 0L, 59L, Long.MAX_VALUE)),
          entry("bytes", SIZES),
          entry("i128", INT128),
          entry("u128", List.of("7", "10", power(128).subtract(BigInteger.ONE).toString())),
          entry("i256", List.of("0", "12", power(255).negate().toString())),
          entry("price", decimals("1.50", "2.00", "2.01", "-99999999.99")),
          entry("whole", decimals("0", "5", "999999999999")),
          entry("fine", decimals("0.0000000001", "9999999999999999999999999999.9999999999")),
          entry("f", List.of(0.1f, -0f, 0f, Float.NaN, Float.MAX_VALUE, Float.NEGATIVE_INFINITY)),
          entry("d", List.of(0.1, -0.0, 0.0, -1.5, 1e308, Double.NaN, Double.POSITIVE_INFINITY)),
          entry("s", TEXTS),
          entry("It's \"odd\".x", TEXTS),
          entry(
              "raw", List.of(new byte[0], new byte[] {0, -1}, new byte[] {127}, new byte[] {-128})),
          entry("key", List.of("bucket/a", "b")),
          entry("v4", IPV4),
          entry("ip", ADDRESSES),
          entry("net", List.of("10.0.0.0/8", "2001:db8::/32", "0.0.0.0/0")),
          entry("action", ACTIONS),
          entry("move", List.of("Nf3", "exd8=Q#", "O-O")),
          entry("fen", List.of("8/8/8/8/8/8/8/K6k w - - 0 1")),
          entry("ports", arrays(List.of(443, 65535))),
          entry("sizes", arrays(SIZES)),
          entry("bigs", arrays(INT128)),
          entry("hops", arrays(ADDRESSES)),
          entry("tags", arrays(TEXTS)),
          entry("times", arrays(TIMES)),
          entry("steps", arrays(ACTIONS)));

  private Kinds() {}

  static List<Row> rows(StructType schema) {
    Random random = new Random(1);
    List<Row> rows = new ArrayList<>();
    for (int id = 0; id < ROWS; id++) {
      long time = 1_700_000_000L + random.nextInt(900);
      Map<String, Object> own = Map.of("id", id, "ts", time, "seen", time * 1000 + id);
      List<Object> values = new ArrayList<>();
      for (StructField field : schema.fields()) {
        List<?> choices = VALUES.getOrDefault(field.name(), List.of(0));
        Object drawn = own.getOrDefault(field.name(), choices.get(random.nextInt(choices.size())));
        values.add(field.nullable() && random.nextInt(8) == 0 ? null : drawn);
      }
      rows.add(RowFactory.create(values.toArray()));
    }
    return rows;
  }

  private static List<List<?>> arrays(List<?> elements) {
    return List.of(List.of(), elements.subList(0, 1), elements);
  }

  private static List<BigDecimal> decimals(String... numbers) {
    return Stream.of(numbers).map(BigDecimal::new).toList();
  }

  private static BigInteger power(int exponent) {
    return BigInteger.ONE.shiftLeft(exponent);
  }
}
