package io.hdstore.bootstrap.service;

import io.hdstore.application.activity.RunningQueries;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.write.Write;
import io.hdstore.bootstrap.cluster.Casting;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/**
 * Has the JIT compiler do its work before users arrive. Soon after a start, and only while the
 * service is idle, it writes and queries made-up records in a scratch store of its own.
 */
final class WarmUp implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final int ROUNDS = 400;
  private static final int MINUTES = 40;
  private static final int ROWS_A_MINUTE = 12_000;
  private static final long QUIET_MILLIS = 300;
  private static final long START = 1_500_000_000;

  /** After this many, the code suits the real data, and made-up records would only disturb it. */
  private static final int ENOUGH_REAL_STATEMENTS = 1000;

  private static final List<Field> FIELDS =
      List.of(
          new Field(0, "t", ValueType.TIMESTAMP, false),
          new Field(1, "a", ValueType.IPV4, false),
          new Field(2, "b", ValueType.IPV6, false),
          new Field(3, "few", ValueType.UINT8, false),
          new Field(4, "kind", ValueType.UINT16, false),
          new Field(5, "many", ValueType.UINT32, false),
          new Field(6, "n", ValueType.UINT64, false),
          new Field(7, "word", ValueType.STRING, false),
          new Field(8, "x", ValueType.DOUBLE, true));

  /** One statement of each common shape. Each takes a window, and then a number. */
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT t, b, n FROM w WHERE %s AND a = %d ORDER BY t, b",
          "SELECT * FROM w WHERE %s AND n > %d * 1000 ORDER BY n DESC, t",
          "SELECT t, a, many FROM w WHERE %s AND many < %d ORDER BY t DESC, a LIMIT 50",
          "SELECT b, count(*) FROM w WHERE %s AND b IN (%d, 7, 700000, 90000000) GROUP BY b ORDER"
              + " BY b",
          "SELECT count(*), sum(n), max(many) FROM w WHERE %s AND few <> %d",
          "SELECT t - t %% 120, few, sum(n), count(*) FROM w WHERE %s AND %d > 0 GROUP BY 1, 2"
              + " ORDER BY 1, 2",
          "SELECT max(x) FROM (SELECT kind, t // 60, sum(n) AS x FROM w WHERE %s AND %d > 0 GROUP"
              + " BY 1, 2)",
          "SELECT a, b, sum(n) FROM w WHERE %s AND many > %d GROUP BY a, b ORDER BY 3 DESC LIMIT 5",
          "SELECT many, count(DISTINCT a) FROM w WHERE %s AND few = 1 AND %d > 0 GROUP BY 1 ORDER"
              + " BY 2 DESC LIMIT 5",
          "SELECT word, count(*), avg(x) FROM w WHERE %s AND word LIKE '%%1%%' AND %d > 0 GROUP BY"
              + " 1");

  /** Statements from this one on read every row of their window, so most rounds skip them. */
  private static final int FIRST_SCAN = 7;

  private final CountDownLatch closing = new CountDownLatch(1);
  private final Core served;
  private final RunningQueries statements;
  private final Thread thread;
  private long tasksSeen = -1;

  WarmUp(Core served, RunningQueries statements, Settings settings, Casting casting) {
    this.served = served;
    this.statements = statements;
    thread = Thread.ofPlatform().daemon().name("warm-up").start(() -> run(settings, casting));
  }

  private void run(Settings settings, Casting casting) {
    if (!awaitQuiet()) {
      return;
    }
    Path folder = served.scratch().resolve("warm-up");
    try (Core core = new Core(folder, settings.bucket().without(), casting, null);
        SqlSession session = core.sql().openSession(Identity.LOCAL)) {
      Random random = new Random(0);
      fill(core, random);
      for (int round = 0; round < ROUNDS && awaitQuiet(); round++) {
        for (String statement : round % 10 == 0 ? STATEMENTS : STATEMENTS.subList(0, FIRST_SCAN)) {
          String window =
              "t >= %d AND t < %d"
                  .formatted(
                      START + random.nextInt(600), START + 60L * MINUTES - random.nextInt(600));
          try (Result result =
              session.execute(
                  statement.formatted(window, 1 + random.nextInt(2000)),
                  List.of(),
                  new QueryLifecycle())) {
            while (result.next() != null) {}
          }
        }
      }
      if (awaitQuiet()) {
        // This starts the process that runs such statements, as those of many tools are.
        session.execute("FROM unnest([1])", List.of(), new QueryLifecycle()).close();
      }
    } catch (HdException e) {
      LOG.warn("Could not warm up, so the first queries will be slower: {}", e.getMessage());
    } finally {
      FileSystemUtils.deleteRecursively(folder.toFile());
    }
  }

  private void fill(Core core, Random random) {
    try (Write write =
        core.proxy()
            .beginWrite(Identity.LOCAL, Schema.byTime("w", FIELDS, FIELDS.getFirst()), null)) {
      for (long minute = 0; minute < MINUTES && awaitQuiet(); minute++) {
        Stream<LongStream> columns =
            Stream.of(
                random.longs(START + 60 * minute, START + 60 * minute + 60),
                skewed(random, 32),
                skewed(random, 32),
                skewed(random, 2).map(value -> value * value),
                skewed(random, 4).map(value -> value * 9),
                skewed(random, 16),
                random.doubles().mapToLong(share -> (long) (50 / (share + 1e-7))));
        Stream<Column> numbers =
            columns.map(values -> Column.Longs.of(values.limit(ROWS_A_MINUTE).toArray()));
        Stream<Column> others =
            Stream.of(
                column(Kind.BYTES, skewed(random, 9), number -> Value.of("made-up word " + number)),
                column(
                    Kind.REAL,
                    skewed(random, 16),
                    number -> number % 4 == 0 ? null : Value.of(number / 100.0)));
        write.append(Rows.of(Stream.concat(numbers, others).toArray(Column[]::new)));
      }
      write.commit();
    }
  }

  private static Column column(Kind kind, LongStream numbers, LongFunction<@Nullable Value> value) {
    ColumnBuilder column = new ColumnBuilder(kind, ROWS_A_MINUTE);
    numbers.limit(ROWS_A_MINUTE).forEach(number -> column.add(value.apply(number)));
    return column.build();
  }

  /** Numbers below {@code 2^bits}, with each width about as likely as any other. */
  private static LongStream skewed(Random random, int bits) {
    return random.longs().map(value -> value >>> (63 - random.nextInt(bits)));
  }

  /** Waits until the served store has had nothing to do for a while. False ends the warm-up. */
  private boolean awaitQuiet() {
    try {
      while (served.isBusy() || statements.anyRuns() || tasksSeen != activity()) {
        tasksSeen = activity();
        if (closing.await(QUIET_MILLIS, TimeUnit.MILLISECONDS)) {
          return false;
        }
      }
      return closing.getCount() > 0 && statements.statementsBegun() < ENOUGH_REAL_STATEMENTS;
    } catch (InterruptedException e) {
      return false;
    }
  }

  private long activity() {
    return served.tasksStarted() + statements.statementsBegun();
  }

  @Override
  public void close() {
    closing.countDown();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
