package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The commands that change datasets and copy folders, as a user runs them. */
@Timeout(120)
class KeepingTest {
  private static final String SCHEMA =
      """
      {"id": "any", "time_index_field": "time",
       "enums": {"actions": {"values": {"0": "allow"}, "default": "other"}},
       "fields": [{"name": "time", "type": "timestamp"},
                  {"name": "action", "type": "uint8", "enum": "actions"},
                  {"name": "bytes", "type": "uint32"}]}
      """;

  /** 2020-01-01 00:00:00. */
  private static final long START = 1_577_836_800;

  @TempDir static Path shared;
  private static Program service;

  @TempDir Path files;
  private Way way = Way.SERVICE;
  private String dataset;

  enum Way {
    FOLDER,
    SERVICE,
    URL
  }

  @BeforeAll
  static void start() throws IOException {
    Files.createDirectory(shared.resolve("plain"));
    service = Program.serve(shared, shared.resolve("served"));
  }

  @AfterAll
  static void stop() {
    service.close();
  }

  @ParameterizedTest
  @EnumSource
  void aDatasetIsAlteredCutLoadedAgainAndDropped(Way chosen) throws IOException {
    way = chosen;
    load("life_" + way);
    succeeds("alter", dataset, "add-field", "rule", "string");
    assertThat(succeeds("alter", dataset, "add-field", "rule", "string")).contains("already");
    succeeds("alter", dataset, "add-label", "action", "1", "deny");
    succeeds(
        "load", dataset, write("new.csv", "time,action,bytes,rule\n" + START + ",deny,0,r1\n"));
    assertThat(sql("SELECT action, count(*), count(rule) FROM %s GROUP BY 1 ORDER BY 1"))
        .containsExactly("allow,700,0", "deny,701,1", "other,700,0");

    Object[] range = {"--from", "2020-01-01 00:00:10", "--before", START + 20};
    assertThat(succeeds("delete", dataset, range, "--dry-run")).contains("would delete 10 records");
    assertThat(run("", "delete", dataset, range))
        .satisfies(refused -> assertThat(refused.status()).isEqualTo(2))
        .satisfies(refused -> assertThat(refused.err()).contains("10 records", "--yes"));
    assertThat(succeeds("delete", dataset, range, "--yes")).contains("Deleted 10 records");
    assertThat(sql("SELECT count(*), sum(bytes) FROM %s"))
        .containsExactly("2091," + (2099 * 1050 - 145));

    assertThat(load(dataset)).as("with the older schema").contains("Loaded 10 records");
    assertThat(load(dataset)).isEmpty();
    assertThat(succeeds("drop", dataset, "--yes")).contains("2,101 records", "Dropped");
    assertThat(run("", "drop", dataset, "--yes").err()).contains("There is no dataset");
    assertThat(load(dataset)).contains("Loaded 2,100 records");
  }

  @ParameterizedTest
  @EnumSource
  void aRetentionIsTriedSetShownAndLifted(Way chosen) throws IOException {
    way = chosen;
    load("kept_" + way);
    long now = Instant.now().getEpochSecond();
    succeeds(
        "load", dataset, write("now.csv", "time,action,bytes\n" + now + ",0,1\n4294967295,0,1\n"));
    assertThat(succeeds("retention", dataset, "--max-age", "30d", "--dry-run"))
        .contains("would delete 2,100 records", "keep 2");
    assertThat(succeeds("retention", dataset)).contains("2,102 records", "keeps everything");
    succeeds("retention", dataset, "--max-age", "30d", "--yes");
    assertThat(succeeds("retention", dataset, "--max-size", "1.5GB", "--yes"))
        .contains("keeps the last 30d, and at most 1.5 GB");
    assertThat(sql("SELECT count(*) FROM %s")).containsExactly("2");
    assertThat(succeeds("retention", dataset, "--max-age", "off", "--max-size", "off"))
        .contains("keeps everything");
  }

  @Test
  void mistakesAreRefusedAndChangeNothing() throws IOException {
    load("mistakes");
    Map<List<String>, String> mistakes =
        Map.of(
            List.of("delete", "--yes"), "--from, --before or both",
            List.of("delete", "--before", "soon", "--yes"), "soon",
            List.of("delete", "--from", "2020-02-01", "--before", "2020-01-01", "--yes"), "earlier",
            List.of("retention", "--max-age", "6m", "--yes"), "such as 90d",
            List.of("retention", "--max-size", "500", "--yes"), "such as 500GB",
            List.of("alter", "add-field", "bytes", "string"), "two fields are named bytes",
            List.of("alter", "add-field", "x", "text"), "there is no type",
            List.of("alter", "add-label", "action", "0", "pass"), "already means \"allow\"",
            List.of("alter", "add-label", "action", "255", "last"), "is the default",
            List.of("alter", "add-label", "bytes", "1", "one"), "with an enumeration");
    for (var mistake : mistakes.entrySet()) {
      List<String> words = mistake.getKey();
      Outcome outcome = run("", words.getFirst(), dataset, words.stream().skip(1).toArray());
      assertThat(outcome.status()).as("%s", words).isNotZero();
      assertThat(outcome.err()).contains(mistake.getValue());
    }
    for (String date : List.of("2027", "202701", "20270105", "202701051200")) {
      assertThat(run("", "delete", dataset, "--from", date, "--yes").err()).contains("2024-01-31");
    }
    assertThat(sql("SELECT count(*) FROM %s")).containsExactly("2100");
  }

  @Test
  void aTerminalIsAskedFirst() throws IOException {
    load("asked");
    System.setProperty("hdstore.keyboard", "true");
    try {
      for (String refusal : List.of("", "\n", "no\n")) {
        assertThat(run(refusal, "drop", dataset).err())
            .contains("2,100 records", "Nothing was changed");
      }
      assertThat(run("y\n", "drop", dataset).out()).contains("Dropped");
    } finally {
      System.clearProperty("hdstore.keyboard");
    }
  }

  @Test
  void overHttpAMisspeltDryRunDeletesNothing() throws Exception {
    load("web");
    Web api = new Web(service.url(Door.HTTP));
    String changes = "/v1/datasets/web/changes";
    String delete = "{\"change\": \"delete\", \"field\": \"time\", \"%s\": " + (START + 5) + "}";
    Web.assertError(api.post(changes, delete.formatted("until")), 400, "invalid_request");
    Web.assertError(
        api.post(changes, "{\"change\": \"drop\", \"dry_run\": null}"), 400, "invalid_request");
    Web.assertError(
        Web.send(api.request("/v1/datasets/web?dry_run=true").DELETE()), 400, "invalid_request");
    assertThat(
            Web.json(api.post(changes, delete.formatted("before")))
                .path("deleted_records")
                .asLong())
        .isEqualTo(5);
    assertThat(Web.send(api.request("/v1/datasets/web").DELETE()).statusCode()).isEqualTo(200);
    Web.assertError(api.post(changes, "{\"change\": \"expire\"}"), 404, "unknown_dataset");
    Web health = new Web(service.url(Door.HEALTH));
    assertThat(health.metric("hdstore_storage_free_bytes")).isPositive();
    assertThat(health.metric("hdstore_storage_problem{problem=\"disk_full\"}")).isZero();
  }

  @Test
  void aBackupOfARunningServiceIsRestoredWithItsUsersAndItsLedger() throws Exception {
    Path served = shared.resolve("served");
    Path backup = files.resolve("backup");
    Path restored = files.resolve("restored");
    load("saved");
    assertThat(Outcome.of("user", "token", "ann", "--data", served).status()).isZero();
    try {
      succeeds("backup", backup);
    } finally {
      Outcome.of("user", "remove", "ann", "--data", served);
    }
    assertThat(Outcome.of("verify", backup).out()).contains("sound");
    assertThat(Outcome.of("restore", backup, "--data", restored).status()).isZero();

    String sql = "SELECT action, sum(bytes) FROM saved GROUP BY 1 ORDER BY 1";
    assertThat(Outcome.of("sql", sql, "--data", restored).out()).isEqualTo(succeeds("sql", sql));
    assertThat(Outcome.of("user", "list", "--data", restored).out()).contains("ann");
    assertThat(Outcome.of("load", "saved", files.resolve("old.csv"), "--data", restored).err())
        .contains("already loaded");

    Files.writeString(restored.resolve("hdstore.users"), "?");
    Outcome damaged = Outcome.of("verify", "--data", restored);
    assertThat(damaged.status()).isEqualTo(1);
    assertThat(damaged.out()).contains(restored.resolve("hdstore.users").toString());
  }

  /** A record for each of 2,100 seconds, with the codes 0, 1 and 2 in turn. */
  private String load(String id) throws IOException {
    dataset = id;
    String rows =
        IntStream.range(0, 2100)
            .mapToObj(row -> (START + row) + "," + row % 3 + "," + row + "\n")
            .collect(Collectors.joining("", "time,action,bytes\n", ""));
    return succeeds("load", id, write("old.csv", rows), "--schema", write("schema.json", SCHEMA));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(files.resolve(name), text);
  }

  private List<String> sql(String statement) throws IOException {
    return succeeds("sql", statement.formatted(dataset), "--format", "csv")
        .lines()
        .skip(1)
        .toList();
  }

  private String succeeds(Object... words) throws IOException {
    Outcome outcome = run("", words);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out();
  }

  private Outcome run(String input, Object... words) throws IOException {
    Object[] target =
        switch (way) {
          case FOLDER -> new Object[] {"--data", shared.resolve("plain")};
          case SERVICE -> new Object[] {"--data", shared.resolve("served")};
          case URL -> new Object[] {"--url", service.url(Door.HTTP)};
        };
    return Outcome.with(
        Map.of(),
        input,
        Stream.concat(Stream.of(words), Stream.of(target))
            .flatMap(
                word -> word instanceof Object[] several ? Stream.of(several) : Stream.of(word))
            .toArray());
  }
}
