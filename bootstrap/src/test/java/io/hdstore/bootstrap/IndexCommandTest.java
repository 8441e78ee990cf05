package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code hdstore index} on a folder. {@link ClusterTest} runs it by URL. */
class IndexCommandTest {
  private static final String SCHEMA =
      """
      {"id": "any", "time_index_field": "time",
       "indexes": {"columns": ["KIND"], "false_positive_rate": 0.001,
                   "statistics": [{"measure": "bytes", "by": ["kind"]}]},
       "fields": [{"name": "time", "type": "timestamp"}, {"name": "kind", "type": "string"},
                  {"name": "path", "type": "string"}, {"name": "bytes", "type": "uint32"}]}
      """;
  private static final String BORN =
      "--columns kind --fp-rate 0.001 --counts-cap 4096 --statistics bytes,bytes:kind";
  private static final String SEARCH = "EXPLAIN ANALYZE FROM web WHERE path = '/5/absent'";

  @TempDir Path files;
  private Path schema;

  @BeforeEach
  void load() throws IOException {
    String rows =
        IntStream.range(0, 2000)
            .mapToObj(row -> "%d,k%d,/%d,%d\n".formatted(1_600_000_000 + row, row % 3, row, row))
            .collect(Collectors.joining("", "time,kind,path,bytes\n", ""));
    schema = Files.writeString(files.resolve("schema.json"), SCHEMA);
    succeeds("load", "web", Files.writeString(files.resolve("web.csv"), rows), "--schema", schema);
  }

  @Test
  void settingsAreBornTriedChangedBuiltAndForced() {
    assertThat(succeeds("index")).contains("web has", BORN, "In need of work: none");
    assertThat(succeeds("index", "web", "--columns", "kind,path", "--dry-run"))
        .contains("would have", "1 segment with 2,000 records");
    assertThat(succeeds("index", "web")).contains(BORN).doesNotContain("Indexed");

    assertThat(succeeds("index", "web", "--columns", "kind,path", "--no-build"))
        .contains("1 segment with 2,000 records");
    assertThat(succeeds("sql", SEARCH)).contains("Rows scanned: 2000");
    assertThat(succeeds("index", "web")).contains("built 1 chunk,", "In need of work: none");
    assertThat(succeeds("sql", SEARCH)).contains("Rows scanned: 0");

    assertThat(succeeds("index", "web", "--force")).contains("Indexed 1 segment", "copied 0");
    assertThat(succeeds("index", "web", "--statistics", "none")).contains("built 0 chunks");
    assertThat(succeeds("index", "web", "--schema", schema)).contains(BORN, "built 2 chunks");
  }

  @Test
  void badSettingsAreRefusedAndChangeNothing() {
    assertThat(run("index", "web", "--columns", "pth").err()).contains("no field named \"pth\"");
    assertThat(run("index", "web", "--fp-rate", "0.5").err()).contains("0.001 to 0.1");
    assertThat(run("index", "web", "--fp-rate", "1%").err()).contains("--fp-rate must be");
    assertThat(run("index", "web", "--counts-cap", "4kB").err()).contains("--counts-cap must be");
    assertThat(run("index", "web", "--statistics", "path").err()).contains("path (string)");
    assertThat(run("index", "--columns", "all").err()).contains("one dataset");
    assertThat(succeeds("index", "web")).contains(BORN);
  }

  private String succeeds(Object... words) {
    Outcome outcome = run(words);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }

  private Outcome run(Object... words) {
    return Outcome.of(
        Stream.concat(Stream.of(words), Stream.of("--data", files.resolve("data"))).toArray());
  }
}
