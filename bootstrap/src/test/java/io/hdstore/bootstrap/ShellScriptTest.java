package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.jline.reader.impl.DefaultParser;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The console on piped input, and its commands by themselves. */
class ShellScriptTest {
  @TempDir static Path scratch;
  private static Product product;
  private static String url;

  @BeforeAll
  static void start() throws IOException {
    product = new Product(scratch.resolve("served"));
    url = "--url=" + product.url(Door.HTTP);
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aScriptMixesCommandsAndStatementsAndKeepsItsSettings(boolean remote) {
    String script =
        """
        \uFEFF-- it's a comment; with a semicolon
        load events "%s" --schema "%s";
        SET TIME ZONE 'Asia/Tokyo'; BEGIN; SET TIME ZONE 'UTC'; ROLLBACK;
        SELECT count(*) AS
        rows /* ; */ FROM events WHERE rule <> ';';
        describe select 1 AS one;
        SHOW TimeZone
        """
            .formatted(Fixtures.EVENTS, Fixtures.SCHEMA)
            .replace("\n", "\r\n");

    Outcome outcome = run(script, remote ? url : "--data=" + scratch.resolve("a"), "--format=csv");

    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(outcome.out().replace("\r", ""))
        .startsWith("Loaded 4 records")
        .contains("\nrows\n3\n", "\none,")
        .endsWith("TimeZone\nAsia/Tokyo\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT nothing;",
        "SET TIME ZONE 'Nowhere';",
        "describe nothing",
        "load a 'open",
        "load a -",
        "user list",
        "rows 0",
        "serve",
        "SELECT 'open",
        "/* open"
      })
  void aScriptStopsAtItsFirstFailure(String entry) {
    Outcome outcome = run("SELECT 'first';\n" + entry + "\nSELECT 2 AS second;", url);

    assertThat(outcome.status()).isNotZero();
    assertThat(outcome.out()).contains("first").doesNotContain("second");
    assertThat(outcome.err()).startsWith("Error: ").endsWith("The script stopped at line 2\n");
  }

  @Test
  void exitEndsAScript() {
    assertThat(run("exit\nSELECT nothing;", url)).isEqualTo(new Outcome(0, "", ""));
  }

  @Test
  void datasetsFieldsAndNodesAreListed() throws Exception {
    product.create("listed");

    assertThat(Outcome.of("datasets", url).out()).containsPattern("listed +\\| 6 +\\| timestamp");
    assertThat(Outcome.of("describe", "listed", url).out())
        .containsPattern("port +\\| uint16 +\\| integer");
    assertThat(Outcome.of("describe", "listed", "--json", url).out()).contains("\"listed\"");
    assertThat(Outcome.of("nodes", url).out()).containsPattern("local .*storage");
    assertThat(Outcome.of("nodes", "--data", scratch.resolve("none")).err())
        .contains("No service runs on");
  }

  @Test
  void aListedQueryCanBeCancelled() {
    var query = CompletableFuture.supplyAsync(() -> Outcome.of("sql", Fixtures.ENDLESS, url));
    String list =
        await()
            .atMost(Duration.ofMinutes(1))
            .until(() -> Outcome.of("queries", url).out(), out -> out.contains("hash(i)"));
    String id = list.lines().toList().getLast().split(" ", 2)[0];

    assertThat(Outcome.of("cancel", id, url).status()).isZero();
    assertThat(query.join().err()).contains("cancelled");
    assertThat(Outcome.of("cancel", id, url).err()).contains("no running query");
  }

  static List<String> commands() {
    List<String> names =
        Pattern.compile("(?m)^  (\\w+) ")
            .matcher(Outcome.of("--help").out())
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(names).contains("demo", "console", "verify", "user");
    return names;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithAnExampleThatParses(String name) {
    String help = Outcome.of(name, "--help").out();
    assertThat(help).startsWith("Usage: hdstore " + name).contains("\nExample:\n");
    String example = help.substring(help.lastIndexOf("hdstore " + name)).strip();
    assertThat(example).hasLineCount(1);
    var words = new ArrayList<>(new DefaultParser().parse(example, 0).words());
    words.removeFirst();
    // Words are read in order, so this is the error only if the rest is right. Nothing runs.
    words.add("--last-word");

    assertThat(Outcome.of(words.toArray()).err()).contains(name + " has no option --last-word");
  }

  private static Outcome run(String script, Object... words) {
    return Outcome.with(Map.of(), script, words);
  }
}
