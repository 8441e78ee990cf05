package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loading times that have no zone. */
class TimeZoneLoadTest {
  private static final String OSLO = "--time-zone=Europe/Oslo";

  /** A flow of 10:00 UTC, as nfdump prints it in Oslo. */
  private static final String NFDUMP =
      """
      [{"type": "FLOW", "export_sysid": 1, "first": "2024-05-01T12:00:00.125",
        "last": "2024-05-01T12:00:01.125", "received": "1970-01-01T01:00:00.000", "in_bytes": 86}]
      """;

  @TempDir static Path folder;
  private static Loaded service;

  @BeforeAll
  static void start() throws IOException {
    service = new Loaded(folder);
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @Test
  void onlyTimesWithNoZoneTakeTheNamedOne() throws Exception {
    String text =
        """
        n,time
        1,2024-05-01 12:00:00
        2,2024-01-01T12:00:00.5
        3,1 May 2024 12:00
        4,2024-05-01
        5,2024-05-01T12:00:00.5Z
        6,2024-10-27 02:30:00+01
        7,1 May 2024 12:00 UTC
        8,1714564800.25
        """;
    service.load("local", text, OSLO);
    service.load("plain", text);

    assertThat(service.rows("SELECT strftime(time, '%m-%d %H:%M') FROM local ORDER BY n"))
        .containsExactly(
            "05-01 10:00",
            "01-01 11:00",
            "05-01 10:00",
            "04-30 22:00",
            "05-01 12:00",
            "10-27 01:30",
            "05-01 12:00",
            "05-01 12:00");
    assertThat(service.rows("SELECT hour(time) FROM plain WHERE n <= 4 ORDER BY n"))
        .containsExactly("12", "12", "12", "0");
  }

  @Test
  void parquetsTimesTakeItUnlessTheyAreInstants() throws Exception {
    Path file = folder.resolve("times.parquet");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          """
          COPY (SELECT TIMESTAMP '2024-05-01 12:00:00' AS time, DATE '2024-05-01' AS dated,
                  TIMESTAMPTZ '2024-05-01 12:00:00+00' AS instant) TO '%s'
          """
              .formatted(file));
    }
    Outcome.of("load", "typed", file, "--time-zone", "-05:00", "--url", service.api().url());

    assertThat(service.rows("SELECT hour(time), hour(dated), hour(instant) FROM typed"))
        .containsExactly("17,5,12");
  }

  @Test
  void aTimeThatTheClocksRepeatedOrSkippedIsRefused() throws Exception {
    assertThat(service.tryLoad("twice", "time,n\n2024-10-27 02:30:00,1\n", OSLO).err())
        .contains("line 2", "twice, at +02:00 and at +01:00");
    assertThat(service.tryLoad("never", "time,n\n31.03.2024 02:30,1\n", OSLO).err())
        .contains("line 2", "Europe/Oslo skipped that time");

    service.load("noMidnight", "time,n\n2024-09-08,1\n", "--time-zone=america/santiago");
    assertThat(service.rows("SELECT hour(time) FROM noMidnight")).containsExactly("4");
  }

  @Test
  void anUnknownZoneIsAWrongCommandLine() throws Exception {
    Outcome outcome = service.tryLoad("unknown", NFDUMP, "--time-zone=UTC+2");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("There is no time zone \"UTC+2\"");
  }

  @Test
  void anUploadOfNfdumpsOutputMustNameItsZone() throws Exception {
    String records = "/v1/datasets/sent/records?format=nfdump";

    assertThat(service.api().post(records, NFDUMP).body()).contains("invalid_request", "time_zone");
    service.api().post(records + "&time_zone=Europe/Oslo", NFDUMP);
    assertThat(service.rows("SELECT start_ms, duration_ms, received FROM sent"))
        .containsExactly("1714557600125,1000,");
  }

  @Test
  void nfdumpsOutputNeedsNoZoneOnlyWhereTheCommandIsInUtc() throws Exception {
    Outcome inOslo = loadFrom("Europe/Oslo");

    assertThat(inOslo.status()).isEqualTo(1);
    assertThat(inOslo.err()).contains("--time-zone");
    assertThat(loadFrom("Etc/UTC").err()).contains("were read in UTC");
    assertThat(service.rows("SELECT start_ms FROM dumped")).containsExactly("1714564800125");
  }

  private static Outcome loadFrom(String zone) throws Exception {
    Path file = Files.writeString(folder.resolve("nfdump.json"), NFDUMP);
    try (Program load =
        Program.start(
            folder, Map.of("TZ", zone), "load", "dumped", file, "--url", service.api().url())) {
      return load.finish();
    }
  }
}
