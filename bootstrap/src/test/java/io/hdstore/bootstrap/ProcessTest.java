package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.sql.Types;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What only separate processes show: exit statuses, signals, crashes and sharing a folder. */
@Timeout(300)
class ProcessTest {
  private static final String COUNT = "SELECT count(*) AS n FROM events";
  private static final Outcome FOUR =
      new Outcome(
          0,
          "n\n4\n",
          "Notice: No bound on timestamp narrows the read, so it covers all of events\n");

  @TempDir Path scratch;

  @Test
  void theDemoAnswersAboutNowAndLeavesNothingBehind() throws Exception {
    try (Program demo = Program.start(scratch, Fixtures.freePorts(), "demo", "--rows", 20_000)) {
      Web api = new Web(demo.ready().url(Door.HTTP));

      assertThat(demo.out()).contains("(5 rows)", "psql " + demo.url(Door.PGWIRE));
      assertThat(api.count("ipflow")).isEqualTo(20_000);
      assertThat(api.count("ipflow WHERE timestamp > now()")).isZero();
      assertThat(api.count("ipflow WHERE timestamp > now() - INTERVAL 10 MINUTE")).isPositive();
      assertThat(demo.stop().status()).isZero();
    }
    assertThat(scratch.toFile().list()).allMatch(name -> name.endsWith(".txt"));
  }

  @Test
  void commandsReachAServiceWithNoHttpDoorAndOutliveItsCrash() throws Exception {
    Path data = scratch.resolve("data");
    try (Program service = Program.serve(scratch, data, "HD_SQL_HTTP_ENABLED", "false")) {
      assertThat(service.out()).doesNotContain("Console and API");
      Files.copy(Fixtures.EVENTS, scratch.resolve("relative.csv"));

      assertThat(run("load", "events", "relative.csv", "--schema", Fixtures.SCHEMA))
          .isEqualTo(new Outcome(0, "Loaded 4 records from relative.csv into events\n", ""));
      assertThat(run("sql", "SELECT * FROM missing").status()).isEqualTo(1);
    }

    assertThat(data.resolve("hdstore.contact")).exists();
    assertThat(run("sql", COUNT, "--format", "csv")).isEqualTo(FOUR);
  }

  @Test
  void theServiceStopsCleanlyDuringAQuery() throws Exception {
    Path data = Files.createDirectory(scratch.resolve("data"));
    try (Program service = Program.serve(scratch, data);
        Socket query = new Web(service.url(Door.HTTP)).sendRawQuery("FROM range(1000000000000)")) {
      assertThat(query.getInputStream().read()).isEqualTo('H');

      Outcome outcome = service.stop();

      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.status()).isZero();
      assertThat(data.resolve("hdstore.contact")).doesNotExist();
    }
  }

  @Test
  void aDriverLooksUpTypesWithoutAWorker() throws Exception {
    try (Program service = Program.serve(scratch, scratch.resolve("data"));
        Connection connection = DriverManager.getConnection("jdbc:" + service.url(Door.PGWIRE));
        Statement statement = connection.createStatement()) {
      ResultSet row = statement.executeQuery("SELECT '10.0.0.1'::INET, ['::1'::INET]");
      assertThat(row.next()).isTrue();
      assertThat(row.getObject(1)).hasToString("10.0.0.1");
      assertThat(row.getMetaData().getColumnType(2)).isEqualTo(Types.ARRAY);
      assertThat(row.getArray(2).getBaseTypeName()).isEqualTo("inet");
      assertThat(service.children()).isEmpty();

      statement.execute("SELECT levenshtein('a', 'b')");
      assertThat(service.children()).hasSize(1);
    }
  }

  @Test
  void aCommandWaitsForAnotherToLeaveTheFolder() throws Exception {
    Path data = scratch.resolve("data");
    Outcome.of("load", "events", Fixtures.EVENTS, "--schema", Fixtures.SCHEMA, "--data", data);
    Core holder = Core.open(data, Settings.defaults());
    try (Program waiting = start("sql", COUNT, "--format", "csv")) {
      try (holder) {
        waiting.awaitOutput(() -> waiting.err().contains("Waiting"));
        assertThat(
                Outcome.with(Map.of("HD_DATA_WAIT_MS", "0"), "", "sql", COUNT, "--data", data)
                    .err())
            .contains("another hdstore");
      }

      assertThat(waiting.finish().out()).isEqualTo(FOUR.out());
    }
  }

  @Test
  void aSignalEndsARunningStatement() throws Exception {
    Files.createDirectory(scratch.resolve("data"));
    try (Program command = start("sql", Fixtures.ENDLESS)) {
      command.awaitOutput(() -> Files.exists(scratch.resolve("data/hdstore.catalog")));

      Outcome outcome = command.stop();

      assertThat(outcome.status()).isEqualTo(143);
      assertThat(outcome.err()).endsWith("Stopped\n");
    }
  }

  private Program start(Object... words) throws IOException {
    return Program.start(scratch, Map.of("HD_DATA_DIR", "data"), words);
  }

  private Outcome run(Object... words) throws Exception {
    try (Program program = start(words)) {
      return program.finish();
    }
  }
}
