package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.duckdb.files.Fixtures.Form;
import io.hdstore.application.load.Loader;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class FormatsTest extends LoadFixture {
  private static final Schema EVERY_TYPE =
      schema(
          "t timestamp, b boolean?, i8 int8?, i16 int16?, i32 int32?, i64 int64?, u8 uint8?,"
              + " u16 uint16?, u32 uint32?, u64 uint64?, f float?, d double?, s string?,"
              + " dt datetime?, v4 ipv4?, v6 ipv6?");
  private static final String EXTREMES =
      """
      SELECT t::BIGINT t, b, i8::TINYINT i8, i16::SMALLINT i16, i32::INT i32, i64::BIGINT i64,
        u8::UTINYINT u8, u16::USMALLINT u16, u32::UINTEGER u32, u64::UBIGINT u64, f::FLOAT f,
        d::DOUBLE d, s, dt::TIMESTAMP dt, v4::UINTEGER v4, v6
      FROM (VALUES
        (-62135596800, false, -128, -32768, -2147483648, '-9223372036854775808', 0, 0, 0, '0',
          '-3.4028235e38', '4.9e-324', 'a,"b"' || chr(9) || chr(10) || 'é😀', '0001-01-01', 0, '::'),
        (253402300799, true, 127, 32767, 2147483647, '9223372036854775807', 255, 65535, 4294967295,
          '18446744073709551615', '0.5', '1.7976931348623157e308', 'z',
          '9999-12-31 23:59:59.999999', 4294967295, 'ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff'),
        (0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
      ) v(t, b, i8, i16, i32, i64, u8, u16, u32, u64, f, d, s, dt, v4, v6)
      """;

  @ParameterizedTest
  @EnumSource
  void keepsEveryTypeAtItsExtremes(Form form) throws Exception {
    load(Fixtures.write(folder, form, EXTREMES), EVERY_TYPE);
    assertThat(records())
        .containsExactly(
            "-62135596800|0|-128|-32768|-2147483648|-9223372036854775808|0|0|0|0"
                + "|-3.4028234663852886E38|4.9E-324|a,\"b\"\t\né😀|0001-01-01T00:00:00Z|0.0.0.0|::",
            "253402300799|1|127|32767|2147483647|9223372036854775807|255|65535|4294967295"
                + "|18446744073709551615|0.5|1.7976931348623157E308|z|9999-12-31T23:59:59.999999Z"
                + "|255.255.255.255|ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff",
            "0" + "|<null>".repeat(15));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FEATHER_LZ4")
  void namesThePlaceOfAValueThatDoesNotFitFarIntoTheFile(Form form) throws Exception {
    Path file =
        Fixtures.write(
            folder,
            form,
            "SELECT range AS t, if(range = 99998, 70000, 80) AS port FROM range(100000)");
    String place = form == Form.JSONL ? "line 99999" : form.isText() ? "line 100000" : "row 99999";
    assertThat(refusal(file, schema("t timestamp, port uint16")))
        .isEqualTo(
            "Cannot load %s, %s: \"70000\" does not fit port (uint16)", file.getFileName(), place);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "FEATHER_LZ4")
  void refusesAFileThatIsCutShort(Form form) throws Exception {
    Path file =
        Fixtures.write(folder, form, "SELECT range AS t, hash(range) AS h FROM range(9000)");
    for (Path whole :
        form.isText() ? List.of(Fixtures.gzip(file)) : List.of(Fixtures.gzip(file), file)) {
      byte[] bytes = Files.readAllBytes(whole);
      Files.write(whole, Arrays.copyOf(bytes, bytes.length / 2));
      assertThat(refusal(whole, schema("t timestamp, h uint64")))
          .startsWith("Cannot load " + whole.getFileName())
          .containsAnyOf("cut short", "cannot be read as")
          .doesNotContain(folder.toString());
    }
  }

  @Test
  void namesTheRowOfAValueThatTheWriteRefuses() throws Exception {
    String query =
        "SELECT range AS t, repeat('x', if(range = 50000, 2000000, 1)) AS s FROM range(60000)";
    assertThat(
            refusal(Fixtures.write(folder, Form.PARQUET, query), schema("t timestamp, s string")))
        .startsWith("Cannot load data.parquet, row 50001: a value of 2000000 bytes");
  }

  @ParameterizedTest
  @EnumSource
  void meetsAnyDamageWithAResultOrARefusal(Form form) throws Exception {
    Path file = Fixtures.write(folder, form, EXTREMES);
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(3);
    int refused = 0;
    for (int round = 0; round < 60; round++) {
      byte[] bytes = whole.clone();
      bytes[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(8));
      Files.write(file, bytes);
      try {
        load(request(file, EVERY_TYPE, null, new Loader.Repeat.Never()));
      } catch (HdException refusal) {
        assertThat(refusal).hasMessageStartingWith("Cannot load " + file.getFileName());
        refused++;
      }
    }
    assertThat(refused).isPositive();
    Files.write(file, whole);
    assertThat(load(request(file, EVERY_TYPE, null, new Loader.Repeat.Never())).records())
        .as("an intact file after the damaged ones")
        .isEqualTo(3);
  }

  @Test
  void refusesParquetThatIsDamagedAfterItsFirstRows() throws Exception {
    Path file = Fixtures.write(folder, Form.PARQUET, "SELECT range AS t FROM range(2000000)");
    byte[] bytes = Files.readAllBytes(file);
    Arrays.fill(bytes, bytes.length * 8 / 10, bytes.length * 9 / 10, (byte) 0xff);
    Files.write(file, bytes);
    assertThat(refusal(file, schema("t timestamp"))).contains("cannot be read as Parquet");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ARROW_FILE"})
  void infersTheTypesThatAFileStates(Form form) throws Exception {
    String query =
        """
        SELECT 1700000000::UINTEGER ip, '2024-01-02 03:04:05+01'::TIMESTAMPTZ seen, 80::USMALLINT port,
          '007' code, '12' digits, '::1' peer, '\\x00\\xff'::BLOB raw, 12.50::DECIMAL(9, 2) price,
          '2024-01-02'::DATE d, '1969-12-31 23:59:59.5'::TIMESTAMP_MS ms, 'b'::ENUM('a', 'b') e,
          '2024-01-02 03:04:05.000001'::TIMESTAMP_NS ns,
          12345678901234567890123456789::DECIMAL(38, 0) huge
        """;
    assertThat(infer(Fixtures.write(folder, form, query)))
        .isEqualTo(
            "ip uint32?, seen datetime, port uint16?, code string?, digits string?, peer ipv6?,"
                + " raw bytes?, price double?, d datetime?, ms datetime?, e string?, ns datetime?,"
                + " huge string?");
    assertThat(records())
        .containsExactly(
            "1700000000|2024-01-02T02:04:05Z|80|007|12|::1|00ff|12.5|2024-01-02T00:00:00Z"
                + "|1969-12-31T23:59:59.500Z|b|2024-01-02T03:04:05.000001Z"
                + "|12345678901234567890123456789");
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "JSONL"})
  void keepsNestedValuesAsJson(Form form) throws Exception {
    String query =
        "SELECT 1700000000 ts, [1, NULL] l, {'a': 18446744073709551615::UBIGINT, 'b': ['é']} s";
    assertThat(infer(Fixtures.write(folder, form, query)))
        .isEqualTo("ts timestamp, l string?, s string?");
    assertThat(records())
        .containsExactly("1700000000|[1,null]|{\"a\":18446744073709551615,\"b\":[\"é\"]}");
  }

  @Test
  void refusesAnArrowColumnThatNoFieldHolds() throws Exception {
    assertThat(refusal(Fixtures.write(folder, Form.ARROW_FILE, "SELECT 1 t, {'a': 1} l"), null))
        .endsWith("no field can hold the column \"l\" of type Struct");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          443::DOUBLE; uint16; 443
          1.5::DOUBLE; uint16; "1.5" does not fit
          (2 ** 63)::DOUBLE; uint64; 9223372036854775808
          (2 ** 63)::DOUBLE; int64; does not fit
          'nan'::DOUBLE; int64; "NaN" does not fit
          -1::TINYINT; uint64; "-1" does not fit
          18446744073709551615::UBIGINT; int64; does not fit
          9007199254740993; double; would lose digits
          1e300::DOUBLE; float; does not fit
          'inf'::DOUBLE; float; Infinity
          1.50::DECIMAL(4, 2); int8; "1.50" does not fit
          true; int8; "true" does not fit
          42; string; 42
          '1,234'; int32; "1,234" does not fit
          -1; ipv4; "-1" does not fit
          167772161; ipv6; 10.0.0.1
          '\\x0a\\x00\\x00\\x01'::BLOB; ipv4; 10.0.0.1
          '\\xff'::BLOB; string; not UTF-8
          '2024-01-02 00:00:01'::TIMESTAMP; timestamp; 1704153601
          '2024-01-02 00:00:01.5'::TIMESTAMP; timestamp; fraction of a second
          'infinity'::TIMESTAMP; datetime; outside the years
          1704153601.25::DOUBLE; datetime; 2024-01-02T00:00:01.250Z
          """)
  void convertsAStatedTypeOnlyIfNothingIsLost(String value, String type, String expected)
      throws Exception {
    Path file = Fixtures.write(folder, Form.PARQUET, "SELECT 1 t, " + value + " v");
    assertThat(valueOrRefusal(file, type))
        .satisfiesAnyOf(
            loaded -> assertThat(loaded).isEqualTo(expected),
            refused ->
                assertThat(refused)
                    .startsWith("Cannot load data.parquet, row 1:")
                    .contains(" v (", expected));
  }
}
