package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.load.Loader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest extends LoadFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uint16 | 080 | 80
          uint16 | +80 | 80
          uint16 | 80.0 | 80
          uint16 | 8.08e3 | 8080
          uint16 | 8,080 | 8080
          uint16 | 8 080 | 8080
          uint8 | 0x1B | 27
          int64 | 1,234,567 | 1234567
          int64 | \u22125 | -5
          int64 | N/A | <null>
          uint64 | 9223372036854775808 | 9223372036854775808
          boolean | TRUE | 1
          boolean | no | 0
          double | 0.1 | 0.1
          double | -0.0 | -0.0
          double | .5 | 0.5
          double | 1.234 | 1.234
          double | 1,234.5 | 1234.5
          double | 1.234,5 | 1234.5
          double | 12,5 | 12.5
          double | -inf | -Infinity
          double | 1e23 | 1.0E23
          float | 0.1 | 0.10000000149011612
          string | N/A | N/A
          string | 007 | 007
          bytes | \\x00fF | 00ff
          bytes | ab | 6162
          ipv4 | 167772161 | 10.0.0.1
          ipv4 | ::ffff:10.0.0.1 | 10.0.0.1
          ipv6 | 2001:DB8:0::1 | 2001:db8::1
          ipv6 | 340282366920938463463374607431768211455 | ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff
          timestamp | 1706708700 | 1706708700
          timestamp | 1706708700000 | 1706708700
          timestamp | 1706708700.000 | 1706708700
          timestamp | 2024-01-31T13:45:00Z | 1706708700
          timestamp | 2024-01-31 19:15:00+05:30 | 1706708700
          timestamp | 2024-01-31 08:45:00 -0500 | 1706708700
          timestamp | 2024/1/31 13:45 UTC | 1706708700
          timestamp | 31.01.2024 13:45 | 1706708700
          timestamp | 1/31/2024 1:45:00 PM | 1706708700
          timestamp | 31-01-2024 13:45 | 1706708700
          timestamp | Wed, 31 Jan 2024 13:45:00 GMT | 1706708700
          timestamp | 31/Jan/2024:14:45:00 +0100 | 1706708700
          timestamp | January 31, 2024 13:45 | 1706708700
          datetime | 2024-02-29 | 2024-02-29T00:00:00Z
          datetime | 1/1/2024 12:05 AM | 2024-01-01T00:05:00Z
          datetime | 2024-01-31 13:45:00,25 | 2024-01-31T13:45:00.250Z
          datetime | 1706708700.123456 | 2024-01-31T13:45:00.123456Z
          datetime | 1706708700123 | 2024-01-31T13:45:00.123Z
          datetime | 1706708700123.5 | 2024-01-31T13:45:00.123500Z
          datetime | 1706708700123456 | 2024-01-31T13:45:00.123456Z
          datetime | 1706708700123456000 | 2024-01-31T13:45:00.123456Z
          """)
  void reads(String type, String cell, String expected) {
    assertThat(valueOrRefusal(csv("t,v\n1,\"" + cell + "\"\n"), type)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          uint16 | 65536 | does not fit
          uint16 | -1 | does not fit
          uint16 | 1.5 | does not fit
          uint16 | 1.234 | does not fit
          uint16 | 1,5 | does not fit
          uint16 | 1_000 | does not fit
          int8 | 128 | does not fit
          int64 | 9223372036854775808 | does not fit
          int64 | 1e999 | does not fit
          uint64 | 18446744073709551616 | does not fit
          uint64 | 36893488147419103231 | does not fit
          boolean | 2 | does not fit
          float | 1e39 | does not fit
          float | 16777217 | would lose digits
          double | 1e999 | does not fit
          double | #DIV/0! | does not fit
          double | 1,234 | thousands or decimals
          bytes | \\x0 | pairs of hex digits
          ipv4 | 10.0.0.256 | does not fit
          ipv4 | 4294967296 | does not fit
          ipv4 | 2001:db8::1 | an ipv6 field holds both
          ipv6 | localhost | does not fit
          timestamp | 1706708700123 | fraction of a second
          timestamp | 2024-01-31 13:45:00.5 | fraction of a second
          timestamp | 20240131134500 | no time from 1980
          timestamp | 01/02/2024 | whether the day or the month comes first
          datetime | 45322.5 | no time from 1980
          datetime | 2023-02-29 00:00:00 | write a time as
          datetime | 2024-01-31 24:00:00 | write a time as
          datetime | 2024-01-31 13:45:00 EST | write a time as
          datetime | 1/31/24 | write a time as
          """)
  void refuses(String type, String cell, String reason) {
    assertThat(valueOrRefusal(csv("t,v\n1,\"" + cell + "\"\n"), type))
        .startsWith("Cannot load f.csv, line 2: \"" + cell + "\" ")
        .contains(" v (" + type + ")", reason);
  }

  @Test
  void saysWhenItCutsNanoseconds() {
    Loader.Outcome outcome = load(csv("t\n1706708700123456789\n"), schema("t datetime"));
    assertThat(records()).containsExactly("2024-01-31T13:45:00.123456Z");
    assertThat(outcome.notices()).containsExactly("Times in t were cut to whole microseconds.");
  }

  @Test
  void readsRandomValuesAsTheJdkDoes() {
    Random random = new Random(7);
    StringBuilder text = new StringBuilder("t,i,u,d,s\r\n");
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 60_000; row++) {
      Instant time =
          Instant.ofEpochSecond(
              random.nextLong(-10_000_000_000L, 10_000_000_000L),
              1000L * random.nextInt(1_000_000));
      ZoneOffset zone = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56));
      long signed = random.nextLong() >> random.nextInt(64);
      String unsigned = Long.toUnsignedString(random.nextLong() >>> random.nextInt(64));
      String real =
          BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(1, 20))
              .toPlainString();
      String string =
          random
              .ints(random.nextInt(30), 0, 7)
              .mapToObj(at -> "a,\"\r\né ".substring(at, at + 1))
              .collect(Collectors.joining());
      text.append(
          "%s,%d,%s,%s,\"%s\"\r\n"
              .formatted(
                  time.atOffset(zone), signed, unsigned, real, string.replace("\"", "\"\"")));
      expected.add(
          "%s|%d|%s|%s|%s".formatted(time, signed, unsigned, Double.parseDouble(real), string));
    }
    load(csv(text.toString()), schema("t datetime, i int64, u uint64, d double, s string"));
    assertThat(records()).isEqualTo(expected);
  }
}
