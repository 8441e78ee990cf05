package io.hdstore.bootstrap.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Takeover;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.write.Write;
import io.hdstore.bootstrap.S3Server;
import io.hdstore.bootstrap.SharedCluster;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.query.ScanStats;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random statements over irregular data give the same outcome with pushdown on, with it off, with
 * summaries off, and in plain DuckDB. To search further, set the system properties {@code
 * comparison.seed} (the first), {@code comparison.seeds} and {@code comparison.statements}.
 */
class RandomComparisonTest {
  private static final int STATEMENTS = Integer.getInteger("comparison.statements", 400);
  private static final List<String> ZONES =
      List.of(
          "UTC", "UTC", "UTC", "Asia/Tokyo", "Europe/Berlin", "Asia/Kathmandu", "Atlantic/Azores");
  private static final Sql TRUE = Sql.unordered("SELECT true");

  @TempDir Path folder;

  private final List<String> differences = new ArrayList<>();

  static LongStream seeds() {
    long first = Long.getLong("comparison.seed", 1);
    return LongStream.range(first, first + Long.getLong("comparison.seeds", 1));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyWayToRunAStatementGivesTheSameOutcome(long seed) throws SQLException {
    Dice dice = new Dice(seed);
    RandomData data = new RandomData(dice);
    long unmergedBlocks;
    long mergedBlocks;
    ScanStats stats;
    try (PlainDuckDb plain = new PlainDuckDb()) {
      try (Core core = Core.open(folder, Settings.defaults())) {
        write(data.firstWrites(), core, plain);
        unmergedBlocks = blocks(core);
        stats = compare(core, plain, dice, data);
        write(List.of(data.lastWrite()), core, plain);
      }
      // Closing has flushed the log and merged what is due.
      try (Core core = Core.open(folder, Settings.defaults())) {
        mergedBlocks = blocks(core);
        stats = stats.plus(compare(core, plain, dice, data));
      }
    }

    assertNoDifferences(seed);
    assertThat(mergedBlocks).as("blocks after merging").isLessThan(unmergedBlocks);
    assertThat(
            Map.of(
                "window", stats.skippedByWindow(),
                "bounds", stats.skippedByBounds(),
                "values", stats.skippedByValues(),
                "Bloom filters", stats.skippedByBloom(),
                "limits", stats.skippedByLimit(),
                "summaries", stats.summarized()))
        .allSatisfy(
            (means, blocks) -> assertThat(blocks).as("blocks spared by " + means).isPositive());
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aClusterGivesTheSameOutcomes(long seed) throws Exception {
    Dice dice = new Dice(seed);
    RandomData data = new RandomData(dice);
    Core door = SharedCluster.empty().core();
    try (PlainDuckDb plain = new PlainDuckDb()) {
      write(data.firstWrites(), door, plain);
      write(List.of(data.lastWrite()), door, plain);
      assertThat(compare(door, plain, dice, data).scanned()).isPositive();
    }
    assertNoDifferences(seed);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void dataInABucketGivesTheSameOutcomes(long seed, @TempDir Path rebuilt) throws Exception {
    Dice dice = new Dice(seed);
    RandomData data = new RandomData(dice);
    Settings settings = Settings.of(S3Server.shared().variables(S3Server.newUrl()));
    try (PlainDuckDb plain = new PlainDuckDb()) {
      try (Core core = Core.open(folder, settings)) {
        write(data.firstWrites(), core, plain);
        write(List.of(data.lastWrite()), core, plain);
      }
      Takeover.rebuild(rebuilt, settings.bucket().require(), () -> {}, _ -> {});
      try (Core core = Core.open(rebuilt, settings)) {
        assertThat(compare(core, plain, dice, data).scanned()).isPositive();
      }
    }
    assertNoDifferences(seed);
    assertThat(rebuilt.resolve("cache")).isNotEmptyDirectory();
  }

  private void assertNoDifferences(long seed) {
    differences.sort(Comparator.comparingInt(String::length));
    assertThat(differences.size())
        .withFailMessage(
            () ->
                differences.size()
                    + " differences with seed "
                    + seed
                    + ", the shortest first:\n\n"
                    + differences.stream().limit(25).collect(Collectors.joining("\n\n")))
        .isZero();
  }

  /** Returns what the scans did with everything switched on. */
  private ScanStats compare(Core core, PlainDuckDb plain, Dice dice, RandomData data)
      throws SQLException {
    try (Session on = new Session(core.sql(), "hd_pushdown = on");
        Session unsummarized = new Session(core.sql(), "hd_summaries = off");
        Session off = new Session(core.sql(), "hd_pushdown = off")) {
      List<Session> sessions = List.of(on, unsummarized, off);
      long shape = dice.bits(64);
      for (int i = 0; i < STATEMENTS / 2; i++) {
        shape = dice.percent(30) ? shape : dice.bits(64);
        String zone = "TimeZone = '" + dice.of(ZONES) + "'";
        plain.execute("SET " + zone);
        sessions.forEach(session -> session.set(zone));
        Statements statements = new Statements(new Dice(shape), data);
        if (i % 10 == 0) {
          compare(statements.partition(), plain.ask(TRUE), List.of(on), zone);
        } else {
          Sql sql = statements.any();
          compare(sql, plain.ask(sql), sessions, zone);
        }
      }
      assertThat(unsummarized.stats().summarized())
          .as("blocks summarized without summaries")
          .isZero();
      assertThat(off.stats().skippedByBounds() + off.stats().summarized())
          .as("blocks spared without pushdown")
          .isZero();
      return on.stats();
    }
  }

  private void compare(Sql sql, Outcome right, List<Session> sessions, String zone) {
    if (right instanceof Outcome.Failure && !sql.mayFail()) {
      differences.add(sql.plain() + "\n  plain DuckDB gave " + right);
      return;
    }
    StringBuilder found = new StringBuilder();
    for (Session session : sessions) {
      session
          .ask(sql)
          .differenceFrom(right, sql)
          .ifPresent(
              difference ->
                  found.append("\n  ").append(session.name()).append(' ').append(difference));
    }
    if (!found.isEmpty()) {
      differences.add(sql.ours() + " -- " + zone + found);
    }
  }

  private static void write(List<RandomData.Write> writes, Core core, PlainDuckDb plain)
      throws SQLException {
    plain.add(writes);
    for (RandomData.Write next : writes) {
      try (Write write = core.proxy().beginWrite(Identity.LOCAL, next.dataset(), null)) {
        write.append(next.rows());
        write.commit();
      }
    }
  }

  private static long blocks(Core core) {
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      session.ask(Sql.unordered("SELECT count(*) FROM events"));
      return session.stats().blocks();
    }
  }
}
