package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cookbook's statements on the records that cookbook.txt plants, with the clock stopped.
 */
class CookbookTest {
  private static final String NOW = "TIMESTAMPTZ '2026-09-30 15:00:00+00'";
  private static final Pattern STATEMENT = Pattern.compile("(?s)```sql\n(.*?)```");
  private static final int QUESTIONS = 12;

  @TempDir static Path folder;
  private static Loaded store;

  @BeforeAll
  static void start() throws IOException {
    store = new Loaded(folder);
    store.load(
        "interfaces", "exporter,if_index,name\n192.0.2.1,1,uplink\n192.0.2.2,2,lab\n", "--lookup");
    store.load("threats", "203.0.113.0/24\n203.0.113.64/26\n2001:db8:bad::/48\n", "--lookup");
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  static IntStream questions() {
    return IntStream.rangeClosed(1, QUESTIONS);
  }

  @ParameterizedTest
  @MethodSource("questions")
  void eachStatementFindsWhatWasPlanted(int question) throws Exception {
    String section = Files.readString(Path.of("../docs/cookbook.md")).split("\n## ", -1)[question];
    String paragraph =
        Files.readString(Path.of("src/test/resources/cookbook.txt")).split("\n\n", -1)[question];
    List<String> parts = List.of(paragraph.replaceAll("(?m)^#.*\n", "").split("\n=\n"));
    Schema dataset =
        question == QUESTIONS
            ? FlowDatasets.EXPORTER_HISTORY
            : FlowField.schema("flows" + question);
    store.load(dataset, records(dataset, parts.getFirst()));

    List<List<String>> answers = new ArrayList<>();
    for (Matcher sql = STATEMENT.matcher(section); sql.find(); ) {
      answers.add(store.rows(sql.group(1).replace("now()", NOW).replace("ipflow", dataset.id())));
    }

    assertThat(answers)
        .isEqualTo(parts.stream().skip(1).map(rows -> rows.lines().toList()).toList());
  }

  /** A field that must have a value, and that the query leaves out, gets a plain one. */
  private static String records(Schema dataset, String query) throws Exception {
    String filled =
        dataset.fields().stream()
            .filter(
                field ->
                    !field.nullable()
                        && !Pattern.compile("\\b" + field.name() + "\\b").matcher(query).find())
            .map(field -> plainValue(field.name()) + " AS " + field.name())
            .collect(Collectors.joining(", "));
    return store
        .api()
        .query("SELECT " + filled + ", * EXCLUDE (ago) FROM (" + query + ")", "Accept", "text/csv")
        .body();
  }

  private static String plainValue(String field) {
    return switch (field) {
      case "timestamp" -> "epoch(" + NOW + ")::BIGINT - ago";
      case "start_ms" -> "1000 * timestamp";
      case "bytes" -> "100";
      default -> "0";
    };
  }
}
