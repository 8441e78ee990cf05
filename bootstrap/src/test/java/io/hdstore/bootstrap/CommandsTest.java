package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.fault.Faults;
import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to reach the data must give the same output. */
@Timeout(120)
class CommandsTest {
  @TempDir static Path shared;
  private static Program service;

  @TempDir Path files;

  enum Way {
    FOLDER,
    SERVICE,
    URL
  }

  @BeforeAll
  static void start() throws IOException {
    Files.createDirectory(shared.resolve("plain"));
    service = Program.serve(shared, shared.resolve("served"), "HD_SQL_HTTP_MAX_UPLOAD_MB", "1");
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @ParameterizedTest
  @EnumSource
  void infersASchemaLoadsOnceAndAnswers(Way way) throws IOException {
    String dataset = "inferred_" + way;
    Path file =
        Files.writeString(
            files.resolve("a b.txt"),
            """
            seen\tended\thost
            1700000000\t1700000005\t10.0.0.1
            1700000001\t1700000009\t10.0.0.22
            """);

    Outcome first = run(way, "", "load", dataset, file, "--time-field=ended", "--format", "tsv");
    Outcome second = run(way, "", "load", dataset, files);

    assertThat(first.err()).isEmpty();
    assertThat(first.out())
        .contains("inferred schema", "\"time_index_field\": \"ended\"")
        .endsWith("Loaded 2 records from " + file + " into " + dataset + "\n");
    assertThat(second)
        .isEqualTo(
            new Outcome(
                0,
                "",
                "Notice: %s is already loaded into %s, so nothing was added\n"
                    .formatted(file, dataset)));
    assertThat(
            run(way, "", "sql", "SELECT host, ended - seen AS s FROM " + dataset + " ORDER BY 2")
                .out())
        .isEqualTo(
            """
            host      | s
            ----------+--
            10.0.0.1  | 5
            10.0.0.22 | 8
            (2 rows)
            """);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sql,SELECT * FROM flows",
        "datasets",
        "describe,flows",
        "stats,flows",
        "index",
        "export,flows,OUT",
        "backup,OUT",
        "verify",
        "retention,flows",
        "drop,flows,--yes",
        "user,list",
        "user,remove,ann",
        "policy,show"
      })
  void aMistypedFolderIsNamedAndNotMade(String line) {
    Path typo = files.resolve("typo");
    String words = line.replace("OUT", files.resolve("out").toString()) + ",--data," + typo;

    Outcome outcome = Outcome.of((Object[]) words.split(",", -1));

    assertThat(outcome.status()).as(outcome.err()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("Error: ").contains(typo.toString()).hasLineCount(1);
    assertThat(files).isEmptyDirectory();
  }

  @Test
  void aStatementOnNoDatasetNeedsNoFolder() {
    Path typo = files.resolve("typo");

    Outcome outcome =
        Outcome.with(
            Map.of("HD_DATA_DIR", typo.toString()), "", "sql", "SELECT 1 AS n", "--format=csv");

    assertThat(outcome.status()).isZero();
    assertThat(outcome.out()).isEqualToIgnoringWhitespace("n 1");
    assertThat(outcome.err()).startsWith("Notice: There is no data folder at " + typo);
    assertThat(files).isEmptyDirectory();
  }

  @Test
  void aFaultGetsPlainWordsAndItsTraceGoesToAFile() throws IOException {
    InputStream faulty =
        new InputStream() {
          @Override
          public int read() {
            throw new IllegalStateException("a bug");
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            return read();
          }
        };
    Faults.keepWith(new FaultFile()::keep);
    Outcome outcome;
    try {
      outcome = Outcome.with(Map.of(), faulty, "sql", "-", "--data", files);
    } finally {
      Faults.keepWith(Faults::log);
    }

    String words = "Error: hdstore met a fault of its own. The cause is in ";
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith(words).hasLineCount(1);
    Path trace = Path.of(outcome.err().substring(words.length()).strip());
    assertThat(trace).content().contains("IllegalStateException: a bug", "CommandsTest");
    Files.delete(trace);
  }

  @ParameterizedTest
  @EnumSource
  void aFailedFirstLoadNamesTheFileAndLeavesNoDataset(Way way) throws IOException {
    Path file =
        Files.writeString(files.resolve("bad.csv"), Fixtures.rows(2) + "1,10.0.0.1,70000,1,,\n");

    Outcome outcome = run(way, "", "load", "never", file, "--schema", Fixtures.SCHEMA);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).startsWith("Error: Cannot load " + file + ", line 4").hasLineCount(1);
    assertThat(run(way, "", "sql", "SHOW TABLES").out()).doesNotContain("never");
  }

  @ParameterizedTest
  @EnumSource
  void readsRecordsAndStatementsFromStandardInput(Way way) throws IOException {
    String dataset = "piped_" + way;

    Outcome load =
        run(way, Fixtures.rows(20_000), "load", dataset, "-", "--schema", Fixtures.SCHEMA);
    String statement = "SELECT count(*) AS n, max(rule) AS r\nFROM " + dataset + ";\n";

    assertThat(load.out())
        .isEqualTo("Loaded 20,000 records from standard input into " + dataset + "\n");
    assertThat(run(way, statement, "sql", "-", "--format", "csv").out()).isEqualTo("n,r\n20000,\n");
  }

  @ParameterizedTest
  @EnumSource
  void aFailureAfterSomeRowsIsAnError(Way way) throws IOException {
    Outcome outcome = run(way, "", "sql", Fixtures.FAILS_LATE, "--format", "csv");

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("Error: ").contains("late0");
    assertThat(outcome.out().lines().toList().getLast())
        .startsWith("\"ERROR: this result is incomplete");
  }

  @ParameterizedTest
  @EnumSource
  void noticesGoToStandardError(Way way) throws IOException {
    Outcome outcome = run(way, "", "sql", "SELECT i / 2 FROM range(3) t(i) GROUP BY 1");

    assertThat(outcome.err()).startsWith("Notice: ").contains("//");
    assertThat(outcome.out()).endsWith("(3 rows)\n").doesNotContain("Notice");
  }

  @Test
  void controlCharactersNeverReachTheTerminal() throws IOException {
    String text = "chr(27) || '[2J' || chr(10) || chr(155) || chr(8238)";

    Outcome table = run(Way.SERVICE, "", "sql", "SELECT " + text + " AS \"a\tb\"");
    Outcome error = run(Way.SERVICE, "", "sql", "SELECT (" + text + ")::INT");

    assertThat(table.out()).startsWith("a\\tb\n").contains("\\u001b[2J\\n\\u009b\\u202e\n");
    assertThat(error.err()).contains("\\u001b[2J").doesNotContain("\033");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frobnicate                      | no command "frobnicate"
          --data x sql y                  | must come before --data
          sql                             | one statement
          sql SELECT 1                    | one statement, in quotes
          sql x --format xml              | table, csv or json
          sql x --format                  | --format needs a value
          sql x --fromat csv              | no option --fromat
          sql x --data a --data b         | given twice
          sql x --data a --url http://a   | not both
          sql x --url localhost:8081      | http://HOST:PORT
          load events                     | at least one file
          demo --rows 0                   | from 1 to
          serve now                       | Did not expect "now"
          """)
  void aMisusedCommandSaysWhatIsWrong(String line, String message) {
    Outcome outcome = Outcome.of((Object[]) line.split(" ", -1));

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(message).hasLineCount(1);
  }

  @Test
  void helpListsTheCommandsAndTheirOptions() {
    assertThat(Outcome.of("--help").out()).contains("  demo ", "  serve ", "  load ", "  sql ");
    assertThat(Outcome.of("load", "--help").out()).contains("--time-field", "Example:");
    assertThat(Outcome.of("load").err()).contains("See hdstore load --help");
    assertThat(Outcome.of("laod").err()).contains("See hdstore --help");
  }

  @Test
  void theServiceReadsAnOwnersFileInPlace() throws IOException {
    Path large = Files.writeString(files.resolve("large.csv"), Fixtures.rows(40_000));

    assertThat(run(Way.URL, "", "load", "large", large).err()).contains("MAX_UPLOAD_MB");
    assertThat(run(Way.SERVICE, "", "load", "large", large).out()).contains("Loaded 40,000");
  }

  @Test
  void aSecondServiceOnTheFolderIsRefused() {
    Outcome outcome =
        Outcome.with(Fixtures.freePorts(), "", "serve", "--data", shared.resolve("served"));

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("already running");
  }

  private static Outcome run(Way way, String input, Object... words) throws IOException {
    List<Object> line = new ArrayList<>(List.of(words));
    line.addAll(
        switch (way) {
          case FOLDER -> List.of("--data", shared.resolve("plain"));
          case SERVICE -> List.of("--data", shared.resolve("served"));
          case URL -> List.of("--url", service.url(Door.HTTP));
        });
    return Outcome.with(Map.of(), input, line.toArray());
  }
}
