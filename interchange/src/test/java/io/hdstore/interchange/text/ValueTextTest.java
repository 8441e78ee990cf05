package io.hdstore.interchange.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTextTest {
  private final Random random = new Random(1);

  private static String text(Name type, Column column) {
    return ValueText.of(SqlType.of(type), column, 0, ZoneOffset.UTC);
  }

  private static Column real(double value) {
    return new Column.Doubles(1, new double[] {value}, null);
  }

  private static Column wide(long high, long low) {
    return new Column.Wides(1, new long[] {high}, new long[] {low}, null);
  }

  @Test
  void wholeNumbersAndDecimalsOfEverySizeKeepTheirDigits() {
    List<BigInteger> numbers = new ArrayList<>();
    for (int bits = 0; bits <= 127; bits++) {
      numbers.add(BigInteger.TWO.pow(bits).negate());
      numbers.add(BigInteger.TWO.pow(bits).subtract(BigInteger.ONE));
      numbers.add(BigInteger.TEN.pow(bits % 39));
      numbers.add(BigInteger.TEN.pow(bits % 39).subtract(BigInteger.ONE));
      for (int i = 0; i < 20; i++) {
        numbers.add(new BigInteger(bits, random));
        numbers.add(new BigInteger(bits, random).negate());
      }
    }
    for (BigInteger number : numbers) {
      Column column = Columns.of(Kind.WHOLE, List.of(Value.Whole.of(number)));
      int scale = random.nextInt(39);
      assertThat(text(Name.HUGEINT, column)).isEqualTo(number.toString());
      assertThat(ValueText.of(SqlType.decimal(38, scale), column, 0, ZoneOffset.UTC))
          .isEqualTo(new BigDecimal(number, scale).toPlainString());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0",
        "-0",
        "1",
        "100",
        "0.25",
        "-1234.5",
        "0.0001",
        "1e-05",
        "1.5e-300",
        "10000000",
        "123456789012345",
        "1e+15",
        "1.7976931348623157e+308",
        "0.30000000000000004",
        "NaN",
        "Infinity",
        "-Infinity"
      })
  void doublesAreLaidOutAsInPostgresql(String expected) {
    assertThat(text(Name.DOUBLE, real(Double.parseDouble(expected)))).isEqualTo(expected);
  }

  @Test
  void everyFloatingPointNumberReadsBackTheSame() {
    assertThat(text(Name.REAL, real(0.1f))).isEqualTo("0.1");
    for (int i = 0; i < 20_000; i++) {
      double any = Double.longBitsToDouble(random.nextLong());
      double usual = random.nextDouble() * Math.pow(10, random.nextInt(-7, 18));
      float single = Float.intBitsToFloat(random.nextInt());
      assertThat(Double.valueOf(text(Name.DOUBLE, real(any)))).isEqualTo(Double.valueOf(any));
      assertThat(Double.valueOf(text(Name.DOUBLE, real(usual)))).isEqualTo(usual);
      assertThat(Float.valueOf(text(Name.REAL, real(single)))).isEqualTo(Float.valueOf(single));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "10.200.3.40",
        "255.255.255.255",
        "::",
        "::1",
        "1::",
        "2001:db8::ff00:42:8329",
        "1:0:2:3:4:5:6:7",
        "1::2:0:0:3:4",
        "1:0:0:2::3",
        "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"
      })
  void addressesTakeTheirShortestFormInEitherColumn(String expected) {
    Value.Address address = Addresses.parse(expected).orElseThrow();
    assertThat(text(Name.ADDRESS, Columns.of(Kind.ADDRESS, List.of(address)))).isEqualTo(expected);
    assertThat(text(Name.ADDRESS, wide(address.high(), address.low()))).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Paris", "America/St_Johns", "Australia/Lord_Howe"})
  void instantsFollowTheirZoneAcrossItsChanges(String name) {
    ZoneId zone = ZoneId.of(name);
    LongStream halfHours =
        LongStream.range(0, 18_000).map(i -> (1_767_225_600 + 1800 * i) * 1_000_000);
    long[] micros = LongStream.concat(halfHours, random.longs(5000, -1L << 58, 1L << 58)).toArray();
    CellWriter writer =
        ValueText.writer(
            SqlType.of(Name.TIMESTAMPTZ), Column.Longs.of(micros), zone, TimeText.Style.ISO);
    for (int row = 0; row < micros.length; row++) {
      OutputBuffer out = new OutputBuffer();
      writer.write(row, out);
      Instant instant = Instant.EPOCH.plus(micros[row], ChronoUnit.MICROS);
      assertThat(out.toString())
          .isEqualTo(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(instant.atZone(zone)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 0, 1970-01-01",
    "DATE, -719163, 0001-12-31 BC",
    "DATE, 2147483647, infinity",
    "DATE, -2147483647, -infinity",
    "TIME, 3723000400, 01:02:03.0004",
    "TIME, 86400000000, 24:00:00",
    "TIMESTAMP, -1, 1969-12-31 23:59:59.999999",
    "TIMESTAMP, -9223372036854775807, -infinity",
    "TIMESTAMPTZ, 1788660000500000, 2026-09-06 02:00:00.5+00",
    "TIMESTAMPTZ, -62135596801000000, 0001-12-31 23:59:59+00 BC",
    "TIMESTAMPTZ, 9223372036854775807, infinity",
    "BOOLEAN, 1, true"
  })
  void timesAreWrittenAsInPostgresql(Name type, long value, String expected) {
    assertThat(text(type, Column.Longs.of(value))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 0, 00:00:00",
    "14, 1, 0, 1 year 2 mons 1 day",
    "0, -1, 7200000000, -1 days +02:00:00",
    "-13, 2, -500000, -1 years -1 mons +2 days -00:00:00.5",
    "0, 0, 360000000000, 100:00:00"
  })
  void intervalsSignEachPart(long months, int days, long micros, String expected) {
    assertThat(text(Name.INTERVAL, wide(months << 32 | Integer.toUnsignedLong(days), micros)))
        .isEqualTo(expected);
  }

  @Test
  void bytesAndUuidsAreHexadecimal() {
    UUID id = new UUID(random.nextLong(), random.nextLong());
    assertThat(text(Name.UUID, wide(id.getMostSignificantBits(), id.getLeastSignificantBits())))
        .isEqualTo(id.toString());
    assertThat(text(Name.BYTES, ListedResult.texts("é\n"))).isEqualTo("\\xc3a90a");
  }
}
