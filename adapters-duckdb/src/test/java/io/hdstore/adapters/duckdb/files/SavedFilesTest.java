package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people and spreadsheets save them. */
class SavedFilesTest extends LoadFixture {
  private static final Schema SCHEMA =
      schema("time datetime, ip_src ipv6?, bytes int64?, ratio double?, note string?");
  private static final String CLEAN =
      """
      time,ip_src,bytes,ratio,note
      2024-03-02 10:00:00,10.0.0.1,1500,0.25,a b
      2024-03-25 11:30:00,2001:db8::1,64,1.125,
      """;
  private static final List<String> RECORDS =
      List.of(
          "2024-03-02T10:00:00Z|10.0.0.1|1500|0.25|a b",
          "2024-03-25T11:30:00Z|2001:db8::1|64|1.125|<null>");

  static Stream<String> variants() {
    String semicolons = CLEAN.replace(',', ';');
    return Stream.of(
        CLEAN,
        semicolons,
        CLEAN.replace(',', '\t'),
        CLEAN.replace(',', '|'),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace('\n', '\r'),
        CLEAN.strip(),
        CLEAN.replace(" 1", "T1").replace("a b", "\"a b\"").replace(',', ' '),
        "\ufeff" + CLEAN,
        "\ufeffsep=;\r\n" + semicolons,
        "Flows, by host\n\n" + semicolons,
        "Flows,,,,\nExported,2024-04-01,,,\n,,,,\n" + CLEAN,
        CLEAN.replace("\n", "\n\n  \n,,,,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replaceAll("(?m)^", ","),
        CLEAN.replace(",", " , "),
        CLEAN.replaceAll("(?m)^(.+)$", "\"$1\"").replace(",", "\", \""),
        CLEAN.replace("2024-03-02", "02/03/2024").replace("2024-03-25", "25/03/2024"),
        CLEAN.replace("2024-03-02", "3/2/2024").replace("2024-03-25", "3/25/2024"),
        CLEAN.replace("1500", "\"1,500\""),
        semicolons.replace("0.25", "0,25").replace("1.125", "1,125").replace("1500", "1.500"),
        semicolons.replace("1500", "1\u00a0500"));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void givesTheCleanResultWithASchema(String content) {
    load(csv(content), SCHEMA);
    assertThat(records()).isEqualTo(RECORDS);
  }

  @ParameterizedTest
  @MethodSource("variants")
  void givesTheCleanResultWithNoSchema(String content) {
    assertThat(infer(csv(content))).isEqualTo(describe(SCHEMA));
    assertThat(records()).isEqualTo(RECORDS);
  }

  @Test
  void matchesColumnsInAnyOrderCaseAndSpacing() {
    load(csv("NOTE ,IP Src,Time\nx,::1,2024-03-02\n"), SCHEMA);
    assertThat(records()).containsExactly("2024-03-02T00:00:00Z|::1|<null>|<null>|x");
  }

  @Test
  void saysWhatItLeftOutAboveTheHeader() {
    assertThat(load(csv("\nFlows\n\n" + CLEAN), SCHEMA).notices())
        .containsExactly(
            "The header is on line 4; the text above it, from line 2, was not loaded.");
  }

  @Test
  void tellsAnEmptyStringFromNullAndKeepsQuotedBlanks() {
    load(
        csv("t,a,b\n1,,\n2,\"\",\" x \"\n3,\"GET /\" 200,5\"\n"),
        schema("t timestamp, a string?, b string"));
    assertThat(records()).containsExactly("1|<null>|", "2|| x ", "3|\"GET /\" 200|5\"");
  }

  @Test
  void letsTheLastLineSettleTheOrderOfDates() {
    load(csv("t\n" + "01/02/2024\n".repeat(70_000) + "13/02/2024\n"), schema("t datetime"));
    assertThat(records()).hasSize(70_001).startsWith("2024-02-01T00:00:00Z");
  }

  @Test
  void letsTheLastLineSettleTheDecimalMark() {
    load(csv("t\tv\n" + "1\t1.234\n".repeat(70_000) + "1\t0,5\n"), schema("t timestamp, v double"));
    assertThat(records()).hasSize(70_001).startsWith("1|1234.0").endsWith("1|0.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time,ratio~01/02/2024,1 | , line 2: "01/02/2024" is ambiguous for time (datetime)
          time,ratio~13/02/2024,1~02/13/2024,1~01/02/2024,1 | , line 4: "01/02/2024" is ambiguous
          time;ratio~2024-01-01;1.234 | , line 2: "1.234" is ambiguous for ratio (double)
          time,ratio~2024-01-01,1~Total,1 | , line 3: "Total" does not fit time
          time,ratio~UTC,%~2024-01-01,1 | , line 2: "UTC" does not fit time
          time,ratio~45322.5,1 | , line 2: "45322.5" does not fit time
          time,note~2024-01-01,"a~b"~~,c | , line 5: the time field time is missing
          time,ratio~2024-01-01,1,5 | , line 2: it has 3 cells, and the header on line 1 has 2
          time,ratio~2024-01-01,1~2024-01-01 | , line 3: it has 1 cell, and the header
          time,note~2024-01-01,"a~2024-01-01,b | , line 2: a quote opens and is never closed
          2024-01-01,a~2024-01-02,b | , line 1: it holds values
          2024-01-01,a~time,note~2024-01-02,b | , line 1: it holds values
          time,note,NOTE~2024-01-01,a,b | , line 1: the columns "note" and "NOTE" are one field
          ~~ | : it has no line that names the columns
          """)
  void refusesWithThePlaceAndTheCause(String content, String message) {
    Path file = csv(content.replace('~', '\n'));
    assertThat(refusal(file, SCHEMA)).startsWith("Cannot load f.csv" + message);
    assertThat(refusal(file, null)).startsWith("Cannot load f.csv" + message);
  }

  @Test
  void readsTheNumbersThatJsonLacks() {
    load(
        file("f", "{\"t\":1,\"v\":NaN}{\"t\":2,\"v\":-Infinity}"), schema("t timestamp, v double"));
    assertThat(records()).containsExactly("1|NaN", "2|-Infinity");
  }

  @Test
  void refusesTooManyColumns() {
    String names =
        IntStream.rangeClosed(0, Schema.MAX_FIELDS)
            .mapToObj(at -> "c" + at)
            .collect(Collectors.joining(","));
    assertThat(refusal(csv(names), null)).endsWith("line 1: it has more than 1000 columns");
    assertThat(refusal(csv(CLEAN + ",".repeat(100_000)), SCHEMA))
        .endsWith("line 4: it has more than 1000 columns");
  }

  @Test
  void refusesSerialDatesAsSeconds() {
    assertThat(refusal(csv("t\n45322\n45323\n"), schema("t timestamp"))).contains("serial dates");
  }

  @ParameterizedTest
  @CsvSource({"t\\n20240131", "t\\n202401311345", "{\"t\": 20240131}"})
  void refusesDatesWithNoSeparatorsAsSeconds(String text) {
    assertThat(refusal(csv(text.translateEscapes() + "\n"), schema("t timestamp")))
        .contains("dates with no separators");
  }

  @ParameterizedTest
  @CsvSource({
    "28b52ffd0458, zstdcat",
    "425a6839314159265359, bzcat",
    "fd377a585a00, xzcat",
    "504b03041400, ZIP",
    "0ca502000000, nfdump -o json",
    "d4c3b2a10200, packet capture",
    "0a0d0d0a1c00, packet capture"
  })
  void namesABinaryFormatThatItDoesNotRead(String start, String advice) throws IOException {
    Path file = Files.write(folder.resolve("f.csv"), HexFormat.of().parseHex(start + "00ff0a"));
    assertThat(refusal(file, SCHEMA)).contains(advice);
  }

  @ParameterizedTest
  @CsvSource({"ISO-8859-1, line 2", "UTF-16, line 1"})
  void refusesAnotherEncoding(Charset charset, String place) throws IOException {
    Path file = Files.write(folder.resolve("f.csv"), "time,note\n2024-01-01,é\n".getBytes(charset));
    assertThat(refusal(file, SCHEMA)).contains(place, "not UTF-8");
  }

  @Test
  void readsARecordLongerThanABufferAndRefusesOnePastTheLimit() {
    assertThat(refusal(csv("time,note\n2024-01-01," + "x".repeat(17 << 20)), SCHEMA))
        .contains("line 2: the record is longer than 16 MiB");
    load(
        csv("t,s\n1,a\n2," + "x".repeat(1 << 20) + " ".repeat(4 << 20) + "\n3,b\n"),
        schema("t timestamp, s string"));
    assertThat(records()).extracting(String::length).containsExactly(3, (1 << 20) + 2, 3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'t':1,'v':2}\n{'t':3}",
        "\ufeff{'t':1,'v':2}\r\n\r\n{'v':null,'t':3}\r\n",
        "[\n {'t': 1,\n  'v': 2},\n {'t': 3}\n]",
        "{'T':'1',' v':2.0}\n{'t':3,'V':''}"
      })
  void readsJsonInAnyLayout(String content) {
    load(file("f", content.replace('\'', '"')), schema("t timestamp, v int8?"));
    assertThat(records()).containsExactly("1|2", "3|<null>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'t':2,'w':1} | "w" is not a field of d, whose fields are t, v
          {'v':1} | the time field t is missing
          {'t':2,'v':1,'v':2} | it has the key "v" twice
          {'t':2,'v':[1]} | "[1]" does not fit v (int8)
          {'t':2,'v':'\\ud800'} | surrogate
          {'t':2,'v':1 | it is not valid JSON
          7 | a record must be a JSON object
          """)
  void refusesAJsonRecordByItsLine(String record, String reason) {
    Path file = file("f.jsonl", ("{'t':1}\n\n" + record + "\n{'t':3}\n").replace('\'', '"'));
    assertThat(refusal(file, schema("t timestamp, v int8?")))
        .startsWith("Cannot load f.jsonl, line 3: ")
        .contains(reason);
  }
}
