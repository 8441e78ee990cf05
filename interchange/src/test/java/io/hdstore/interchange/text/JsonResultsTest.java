package io.hdstore.interchange.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class JsonResultsTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private JsonNode json(Result result) throws IOException {
    out.reset();
    JsonResults.write(result, ZoneId.of("Asia/Kolkata"), out);
    return JsonMapper.shared().readTree(out.toByteArray());
  }

  private String rows(Name type, Column column) throws IOException {
    return json(ListedResult.of(SqlType.of(type), column)).get("rows").toString();
  }

  @Test
  void theDocumentHasColumnsRowsNoticesAndStats() throws IOException {
    JsonNode answer =
        json(
            ListedResult.of(
                List.of(
                    new ResultColumn("n\"", SqlType.of(Name.BIGINT)),
                    new ResultColumn("ip", SqlType.of(Name.ADDRESS))),
                Rows.of(Column.Longs.of(Long.MAX_VALUE), Column.Longs.of(1)),
                Rows.of(
                    Column.Longs.of(2), new Column.Longs(1, new long[1], new boolean[] {true}))));
    assertThat(answer.get("columns").toString())
        .isEqualTo(
            "[{\"name\":\"n\\\"\",\"type\":\"bigint\"},{\"name\":\"ip\",\"type\":\"inet\"}]");
    assertThat(answer.get("rows").toString())
        .isEqualTo("[[9223372036854775807,\"0.0.0.1\"],[2,null]]");
    assertThat(answer.at("/notices/0").asString()).isEqualTo("Mind the \"gap\"");
    assertThat(answer.at("/stats/skipped_by_window").asInt()).isEqualTo(8);
  }

  @Test
  void everyCharacterSurvives() throws IOException {
    String text =
        IntStream.range(0, 300).mapToObj(Character::toString).collect(Collectors.joining());
    JsonNode answer = json(ListedResult.of(SqlType.of(Name.TEXT), ListedResult.texts(text + "🌍")));
    assertThat(answer.at("/rows/0/0").asString()).isEqualTo(text + "🌍");
  }

  @Test
  void whatJsonHasNoWordForIsAString() throws IOException {
    double[] reals = {Double.NaN, Double.NEGATIVE_INFINITY, 1e-7};
    assertThat(rows(Name.DOUBLE, new Column.Doubles(3, reals, null)))
        .isEqualTo("[[\"NaN\"],[\"-Infinity\"],[1.0E-7]]");
    assertThat(rows(Name.JSON, ListedResult.texts("{\"a\": [1]}", "[NaN]", "1],[2", "")))
        .isEqualTo("[[{\"a\":[1]}],[\"[NaN]\"],[\"1],[2\"],[\"\"]]");
    assertThat(rows(Name.BYTES, ListedResult.texts("A"))).isEqualTo("[[\"\\\\x41\"]]");
    assertThat(rows(Name.TIMESTAMPTZ, Column.Longs.of(0)))
        .isEqualTo("[[\"1970-01-01T05:30:00+05:30\"]]");
  }

  @Test
  void listsAreArrays() throws IOException {
    Column lists = new Column.Lists(2, new int[] {0, 2, 2}, ListedResult.texts("a", null), null);
    JsonNode answer = json(ListedResult.of(SqlType.listOf(SqlType.of(Name.TEXT)), lists));
    assertThat(answer.get("rows").toString()).isEqualTo("[[[\"a\",null]],[[]]]");
    assertThat(answer.at("/columns/0/type").asString()).isEqualTo("text[]");
  }

  @Test
  void aLateFailureNamesItselfAndLeavesNoDocument() {
    assertThatThrownBy(() -> json(ListedResult.failingAfter(50_000)))
        .isInstanceOf(HdException.class);
    assertThat(out.toString(UTF_8)).contains("\"error\":{\"code\":\"damaged_file\"");
    assertThatThrownBy(() -> JsonMapper.shared().readTree(out.toByteArray()))
        .isInstanceOf(JacksonException.class);
  }
}
