package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.OutputBuffer;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types that pgjdbc takes only as text. The bytes are those that PostgreSQL 15 sends. */
class BinaryFormatTest {
  @ParameterizedTest
  @CsvSource({
    "ADDRESS, 0, 281470849515521, 022000040a000001, 10.0.0.1",
    "ADDRESS, 2306139568115548160, 1, 0380001020010db8000000000000000000000001, 2001:db8::1",
    "INTERVAL, 8589934595, 4000000, 00000000003d09000000000300000002, 2 mons 3 days 00:00:04",
    "UUID, 1, 2, 00000000000000010000000000000002, 00000000-0000-0001-0000-000000000002",
    "HUGEINT, 0, 0, 0000000000000000, 0",
    "HUGEINT, -1, -120000, 0001000140000000000c, -120000"
  })
  void valuesHavePostgresqlsBytesBothWays(Name name, long high, long low, String hex, String text) {
    SqlType type = SqlType.of(name);
    OutputBuffer out = new OutputBuffer();
    Column column = new Column.Wides(1, new long[] {high}, new long[] {low}, null);
    BinaryValues.writer(type, column, ZoneOffset.UTC).write(0, out);
    assertThat(HexFormat.of().formatHex(out.array(), 0, out.size())).isEqualTo(hex);
    assertThat(BinaryParameters.text(PgType.oidOf(type), HexFormat.of().parseHex(hex), 1))
        .isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource({
    "CIDR, 020801040a000000, 10.0.0.0/8",
    "TIMESTAMPTZ, 00023e0786c26000, 2020-01-01 00:00:00+00",
    "TIMESTAMP, 8000000000000000, -infinity",
    "DATE, ffffffff, 1999-12-31",
    "NUMERIC, 00000000c0000000, NaN"
  })
  void parametersBecomeText(PgType type, String hex, String text) {
    assertThat(BinaryParameters.text(type.oid(), HexFormat.of().parseHex(hex), 1)).isEqualTo(text);
  }

  @Test
  void anyBytesGiveTextOrAnErrorWithACode() {
    Random random = new Random(1);
    List<PgType> types = List.of(PgType.values());
    int refused = 0;
    for (int i = 0; i < 30_000; i++) {
      PgType type = types.get(i % types.size());
      byte[] bytes = new byte[random.nextInt(24)];
      for (int at = 0; at < bytes.length; at++) {
        bytes[at] = (byte) (random.nextBoolean() ? 0 : random.nextInt());
      }
      int oid = random.nextBoolean() ? type.oid() : PgType.oidOf(SqlType.listOf(type.sqlType()));
      try {
        assertThat(BinaryParameters.text(oid, bytes, 1)).hasSizeLessThan(1000);
      } catch (WireError error) {
        assertThat(error.sqlState()).isIn("22P03", "22021");
        refused++;
      }
    }
    assertThat(refused).isBetween(1, 29_999);
  }
}
