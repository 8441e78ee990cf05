package io.hdstore.adapters.duckdb.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.load.Loader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InferenceTest extends LoadFixture {
  private static final int PAST_THE_SAMPLE = 70_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | 2 | int64 | 1 | 2
          1 | NULL | int64 | 1 | <null>
          1 | 1.5 | double | 1.0 | 1.5
          1 | NaN | double | 1.0 | NaN
          1 | 007 | string | 1 | 007
          1 | +4930 | string | 1 | +4930
          1 | x | string | 1 | x
          1 | 80 443 | string | 1 | 80 443
          1 | 22,8080 | string | 1 | 22,8080
          1 | 18446744073709551615 | uint64 | 1 | 18446744073709551615
          -1 | 18446744073709551615 | string | -1 | 18446744073709551615
          1 | 18446744073709551616 | string | 1 | 18446744073709551616
          0.5 | 9007199254740993 | string | 0.5 | 9007199254740993
          0.50 | 12e345 | string | 0.50 | 12e345
          '' | 5 | int64 | <null> | 5
          '' | '' | string | <null> | <null>
          true | False | boolean | 1 | 0
          true | 1 | string | true | 1
          10.0.0.1 | ::1 | ipv6 | 10.0.0.1 | ::1
          10.0.0.1 | 5 | string | 10.0.0.1 | 5
          10.0.0.1 | 00:11:22:33:44:55:66:77 | string | 10.0.0.1 | 00:11:22:33:44:55:66:77
          2024-01-01 00:00:00 | never | string | 2024-01-01 00:00:00 | never
          """)
  void countsAValueLateInTheFileLikeAnyOther(
      String early, String late, String type, String first, String last) {
    Path file =
        csv(
            "ts,v\n"
                + ("1700000000," + early + "\n").repeat(PAST_THE_SAMPLE)
                + "1700000000,"
                + (late.isEmpty() ? "" : '"' + late + '"')
                + "\n");
    assertThat(infer(file)).isEqualTo("ts timestamp, v " + type + "?");
    assertThat(records())
        .hasSize(PAST_THE_SAMPLE + 1)
        .startsWith("1700000000|" + first)
        .endsWith("1700000000|" + last);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, PAST_THE_SAMPLE})
  void saysWhenStrayTextMakesAColumnAString(int cleanRows) {
    Path file =
        csv(
            "ts,ip,bytes,port,note\n"
                + "1700000000,10.0.0.1,5,80,fine\n".repeat(cleanRows)
                + "1700000000,10.0.0.300,(7),443,odd\n");
    assertThat(load(file, null).notices())
        .satisfiesExactly(
            ip -> assertThat(ip).startsWith("The column ip mixes addresses with other text"),
            bytes ->
                assertThat(bytes).startsWith("The column bytes mixes numbers with other text"));
  }

  @Test
  void addsAKeyThatFirstAppearsLate() {
    Path file =
        file(
            "f.jsonl",
            "{\"ts\":1700000000}\n".repeat(PAST_THE_SAMPLE) + "{\"ts\":1700000000,\"id\":\"12\"}");
    assertThat(infer(file)).isEqualTo("ts timestamp, id string?");
    assertThat(records()).startsWith("1700000000|<null>").endsWith("1700000000|12");
  }

  @Test
  void leavesRoomForLaterFiles() {
    load(csv("ts,ip,n\n1700000000,10.0.0.1,1\n"), null);
    Loader.Outcome later = load(csv("n,ts,ip\n-5000000000,1700000001,::1\n,1700000002,\n"), null);
    assertThat(later.inferred()).isFalse();
    assertThat(records()).endsWith("1700000001|::1|-5000000000", "1700000002|<null>|<null>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1700000000.5", "1700000000500", "1700000000500000", "1700000000500000000"})
  void recognisesTheUnitOfAnEpoch(String epoch) {
    assertThat(infer(csv("StartTime,n\n" + epoch + ",1\n")))
        .isEqualTo("StartTime datetime, n int64?");
    assertThat(records()).containsExactly("2023-11-14T22:13:20.500Z|1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ip_src,timestamp | 1700000000,1700000000 | timestamp
          end,start | 1700000000,1700000000 | start
          expires,time | 2024-01-01,1700000000 | time
          time,zeitpunkt | 12,2024-01-01 | zeitpunkt
          response_time,created_at | 12,1700000000 | created_at
          """)
  void findsTheTimeField(String header, String record, String expected) {
    assertThat(load(csv(header + "\n" + record), null).schema().timeField().name())
        .isEqualTo(expected);
  }

  @Test
  void takesANamedColumnOfSmallNumbersAsAnIntegerIndex() {
    Path file = csv("tick,v\n1,1700000000\n");
    assertThat(refusal(file, null)).contains("no column holds times", "\"tick\", \"v\"");
    assertThatThrownBy(() -> load(request(file, null, "tock", new Loader.Repeat.Never())))
        .hasMessageContaining("no column \"tock\"");
    Loader.Outcome outcome = load(request(file, null, "TICK", new Loader.Repeat.Never()));
    assertThat(describe(outcome.schema())).isEqualTo("tick int64, v int64?");
    assertThat(outcome.inferred()).isTrue();
  }

  @Test
  void keepsListsAsTextWhereThePointIsTheDecimalMark() {
    assertThat(infer(file("f.tsv", "ts\tports\n1700000000.5\t22,8080\n")))
        .isEqualTo("ts datetime, ports string?");
  }

  @Test
  void needsARecord() {
    assertThat(refusal(csv("time,v\n"), null)).contains("no records to infer a schema from");
    assertThat(refusal(csv(""), null)).endsWith("it is empty");
  }
}
