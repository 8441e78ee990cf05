package io.hdstore.adapters.duckdb.traces;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

/** The events of whole traces, as DFTracer's versions write them. */
class EventsTest {
  @TempDir Path folder;

  @Test
  void theOldestVersionQuotesNumbersAndNamesHostsAndFilesOutright() throws IOException {
    Read read =
        Read.of(
            folder,
            """
            [
             {"id":"0","name":"open","cat":"POSIX","pid":"7","tid":"14","ts":"1698080323775554","dur":"141","ph":"X","args":{"hostname":"n1","fname":"123","ret":"-1","name":"x"}}
            ]\
            """);

    assertThat(read.events().getFirst())
        .containsAllEntriesOf(Map.of("ts", "1698080323775554", "dur", "141", "pid", "7"))
        .containsAllEntriesOf(Map.of("host", "n1", "file", "123", "ret", "-1", "arg_name", "x"));
    assertThat(List.of(read.type("ret"), read.type("file"))).containsExactly("int64", "string");
    assertThat(read.notices()).isEmpty();
  }

  @Test
  void hashesResolveInEitherSpellingAndOnEitherSideOfTheirUse() throws IOException {
    Read read =
        Read.of(
            folder,
            define("HH", "18446744073709551615", "n1")
                + event("\"hhash\":18446744073709551615,\"fhash\":\"00000000000000Ff\"")
                + event("\"hhash\":\"ffffffffffffffff\",\"fhash\":255,\"cmd_hash\":9,\"cmd\":2")
                + event("\"fhash\":\"1234567890123e45\",\"cwd\":9,\"newpath_hash\":255")
                + event("\"fhash\":77")
                + define("FH", "\"00000000000000ff\"", "/a").replace("\"M\"", "4")
                + define("FH", "\"1234567890123e45\"", "/b")
                + define("SH", "9", "run"));

    assertThat(read.column("host")).containsExactly("n1", "n1", null, null);
    assertThat(read.column("file")).containsExactly("/a", "/a", "/b", null);
    assertThat(read.events().get(1)).containsAllEntriesOf(Map.of("command", "run", "cmd", "2"));
    assertThat(read.events().get(2)).containsAllEntriesOf(Map.of("cwd", "run", "newpath", "/a"));
    assertThat(read.column("fhash")).containsExactly(null, null, null, "77");
    assertThat(read.notices()).singleElement().asString().contains("the hash \"77\"");
  }

  @Test
  void aHashThatIsDefinedAgainChangesItsMeaningFromThere() throws IOException {
    String use = event("\"fhash\":5");
    Read read =
        Read.of(folder, use + define("FH", "5", "/a") + use + define("FH", "5", "/b") + use);

    assertThat(read.column("file")).containsExactly("/a", "/a", "/b");
    assertThat(read.column("fhash")).containsOnly("5");
    assertThat(read.notices()).singleElement().asString().contains("several meanings");
  }

  @Test
  void countersAggregatesAndInstantsAreRowsWithoutADuration() throws IOException {
    Read read =
        Read.of(
            folder,
            """
            {"name":"cpu","cat":"sys","type":7,"ts":5,"ph":2,"pid":1,"tid":0,"args":{"idle":83.5,"x":-nan}}
            {"name":"read","cat":"POSIX","type":3,"ts":6,"ph":3,"pid":1,"tid":1,"args":{"dft_cnt":1,"dur":185,}}
            {"args":{"cfg":{"a":[1,"}"]},"ok":true,"no":null},"name":"mark","ph":"i","s":"g","ts":7},
            """);

    assertThat(read.column("ph")).containsExactly("C", "A", "i");
    assertThat(read.column("dur")).containsOnlyNulls();
    assertThat(read.events().get(0)).containsAllEntriesOf(Map.of("idle", "83.5", "x", "NaN"));
    assertThat(read.events().get(1)).containsAllEntriesOf(Map.of("arg_dur", "185", "type", "3"));
    assertThat(read.events().get(2))
        .containsAllEntriesOf(Map.of("cfg", "{\"a\":[1,\"}\"]}", "ok", "true", "s", "g"));
  }

  @Test
  void timesInOtherUnitsBecomeMicrosecondsAndAreKeptAsWritten() throws IOException {
    String nanos = "{\"ts\":1727286231145121999,\"dur\":2500}\n";
    String last =
        "{\"name\":\"end\",\"cat\":\"dftracer\",\"ts\":9,\"args\":{\"cfg\":{\"time_metric\":\"MS\"}}}";

    for (String unit : List.of(define("CM", "\"NS\"", "time_metric"), "")) {
      assertThat(Read.of(folder, unit + nanos).events())
          .containsExactly(
              Map.of(
                  "ts",
                  "1727286231145121",
                  "dur",
                  "2",
                  "raw_ts",
                  "1727286231145121999",
                  "raw_dur",
                  "2500"));
    }
    assertThat(Read.of(folder, last).column("ts")).containsExactly("9000");
    assertThat(Read.of(folder, "{\"ts\":7,\"dur\":1.75}").events())
        .containsExactly(Map.of("ts", "7", "dur", "2", "raw_dur", "1.75"));
    assertThatThrownBy(() -> Read.of(folder, define("CM", "\"NS\"", "time_metric") + last))
        .hasMessageContaining("times in \"NS\" and in \"MS\"");
  }

  @Test
  void valuesThatAnEarlierFilesFieldCannotHoldGetOneOfTheirOwn() throws IOException {
    Read first =
        Read.of(folder, event("\"mode\":420,\"v\":1,\"w\":1") + event("\"v\":\"007\",\"w\":0.5"));
    String later =
        event("\"mode\":\"r\",\"mode_text\":\"own\",\"v\":2,\"w\":9007199254740993")
            + event("\"mode\":1.5,\"Mode\":18446744073709551615")
            + event("\"mode\":3");
    Read second = Read.of(folder, later.getBytes(UTF_8), first.schema());

    assertThat(first.column("v")).containsExactly("1", "007");
    assertThat(first.column("w")).containsExactly("1.0", "0.5");
    assertThat(second.schema().includes(first.schema())).isTrue();
    assertThat(second.column("mode")).containsExactly(null, null, "3");
    assertThat(second.events().get(0))
        .containsAllEntriesOf(Map.of("mode_text_", "r", "mode_text", "own", "v", "2"))
        .containsEntry("w_int", "9007199254740993");
    assertThat(second.events().get(1))
        .containsAllEntriesOf(Map.of("mode_real", "1.5", "mode_2", "18446744073709551615"));
    assertThat(second.notices())
        .contains("mode is a field of int64, so its fractions are in mode_real");
  }

  @Test
  void namesThatDfTracerDidNotEscapeAreKept() throws IOException {
    String text =
        define("SH", "1", "python;-c;print(\"a\", {\"b\":1})")
            + event("\"cmd_hash\":1,\"a\":\"x\\d\ty\",\"b\":\"caf\u00e9\",\"c\":\"\\ud83d\"");

    assertThat(Read.of(folder, text.getBytes(ISO_8859_1)).events().getFirst())
        .containsEntry("command", "python;-c;print(\"a\", {\"b\":1})")
        .containsAllEntriesOf(Map.of("a", "x\\d\ty", "b", "caf\\xe9", "c", "\\ud83d"));
  }

  @Test
  void whateverJacksonWritesIsReadBack() throws IOException {
    Random random = new Random(1);
    int[] letters = "ab0.-\"\\/\n\u0001 {},:\u00e9\ud83d\ude00".codePoints().toArray();
    StringBuilder text = new StringBuilder("\ufeff");
    List<Map<String, String>> expected = new ArrayList<>();
    for (int row = 0; row < 5000; row++) {
      Map<String, Object> arguments = new HashMap<>();
      for (int left = random.nextInt(5); left > 0; left--) {
        String suffix = "x".repeat(random.nextInt(1 + row / 200));
        int[] picked =
            random.ints(random.nextInt(30), 0, letters.length).map(i -> letters[i]).toArray();
        arguments.put("s" + suffix, new String(picked, 0, picked.length));
        arguments.put("n" + suffix, random.nextLong() >> random.nextInt(64));
        arguments.put("r" + suffix, random.nextGaussian() * Math.pow(10, random.nextInt(20)));
      }
      var writer = JsonMapper.shared().writer();
      String json =
          (row % 7 == 0 ? writer.withDefaultPrettyPrinter() : writer)
              .writeValueAsString(new TreeMap<>(Map.of("ts", row, "args", arguments)));
      text.append(json.replace('\n', ' ')).append(row % 3 == 0 ? ",\r\n" : "\n");
      arguments.put("ts", row);
      expected.add(
          arguments.entrySet().stream()
              .collect(Collectors.toMap(Map.Entry::getKey, it -> it.getValue().toString())));
    }

    assertThat(Read.of(folder, text.toString()).events()).isEqualTo(expected);
  }

  private static String event(String arguments) {
    return "{\"name\":\"e\",\"ts\":1,\"ph\":\"X\",\"args\":{" + arguments + "}}\n";
  }

  private static String define(String table, String hash, String text) {
    return "{\"name\":\"%s\",\"ph\":\"M\",\"args\":{\"name\":\"%s\",\"value\":%s}}\n"
        .formatted(table, text, hash);
  }
}
