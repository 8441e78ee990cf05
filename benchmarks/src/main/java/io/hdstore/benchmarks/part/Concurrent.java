package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.QueryTimer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/**
 * Eight clients and a writer on a copy of the data. Every client asks whole rounds of the queries,
 * each from another starting point, so that all engines answer the same mix.
 */
final class Concurrent {
  private static final int CLIENTS = 8;
  private static final int WRITE_ROWS = 2000;
  private static final Duration WRITE_PERIOD = Duration.ofMillis(200);

  /** Clients start no new round after this many times the warm-up of one query. */
  private static final int WARM_UPS = 10;

  private final Engine.Instance instance;
  private final List<Question> questions;
  private final QueryTimer timer;
  private final Samples all = new Samples();
  private final Samples searches = new Samples();
  private final Samples scans = new Samples();
  private final Samples writes = new Samples();
  private final CountDownLatch clientsDone = new CountDownLatch(CLIENTS);

  private Concurrent(Engine.Instance instance, List<Question> questions, QueryTimer timer) {
    this.instance = instance;
    this.questions = questions;
    this.timer = timer;
  }

  static void run(Setup setup) throws Exception {
    List<Query> queries =
        setup.queries(Query.FLOWS, Query.Kind.SEARCH, Query.Kind.DASHBOARD, Query.Kind.SCAN);
    if (queries.isEmpty()) {
      return;
    }
    Path laterFlows = setup.flows().laterFlows(WRITE_ROWS);
    Table table =
        new Table(
            "Engine",
            "Queries a second",
            "Search median, ms",
            "Search p95, ms",
            "Scan median, ms",
            "Writes a second",
            "Write median, ms");
    for (Engine engine : setup.among(Engine.HDSTORE, Engine.DUCKDB)) {
      System.err.println("Running " + CLIENTS + " clients and a writer on " + engine.name());
      Store store = setup.flowStore(engine).copy();
      List<Question> questions = store.questions(queries);
      try (Engine.Instance instance = store.start()) {
        Concurrent run = new Concurrent(instance, questions, setup.timer());
        double seconds = run.measure(laterFlows) / 1000;
        long written = (run.writes.count() + 1L) * WRITE_ROWS;
        Store.requireRows(instance, setup.flows(), setup.flows().dataset().rows() + written);
        table.add(
            engine.name(),
            Table.number(run.all.count() / seconds),
            Table.number(run.searches.median()),
            Table.number(run.searches.percentile(95)),
            Table.number(run.scans.median()),
            Table.number(run.writes.count() / seconds),
            Table.number(run.writes.median()));
      } finally {
        store.delete();
      }
    }
    setup
        .report()
        .section(
            "Eight clients and a writer",
            "Each client asks all the queries but the export in turn. The writer offers %d flows every %d ms."
                .formatted(WRITE_ROWS, WRITE_PERIOD.toMillis()),
            table);
  }

  private double measure(Path laterFlows) throws Exception {
    instance.append(laterFlows);
    try (Connection connection = instance.connect()) {
      timer.warmUp(questions, Question.Client.of(connection));
    }
    Instant lastRound = Instant.now().plus(timer.warmUp().multipliedBy(WARM_UPS));
    List<Callable<Integer>> tasks = new ArrayList<>();
    tasks.add(() -> write(laterFlows));
    IntStream.range(0, CLIENTS).forEach(client -> tasks.add(() -> ask(client, lastRound)));
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      return Samples.millisOf(
          () -> {
            for (Future<Integer> task : threads.invokeAll(tasks)) {
              task.get();
            }
          });
    }
  }

  /** Returns the number of rounds. */
  private int ask(int number, Instant lastRound) throws Exception {
    List<Question> order = new ArrayList<>(questions);
    Collections.rotate(order, number * order.size() / CLIENTS);
    int round = 0;
    try (Connection connection = instance.connect()) {
      do {
        int variant = (round++ * CLIENTS + number) % Workload.VARIANTS;
        for (Question question : order) {
          record(
              question.query(),
              question.ask(Question.Client.of(connection), variant, timer.agreement()));
        }
      } while (Instant.now().isBefore(lastRound));
      return round;
    } finally {
      clientsDone.countDown();
    }
  }

  private void record(Query query, double millis) {
    all.add(millis);
    if (query.kind() == Query.Kind.SEARCH) {
      searches.add(millis);
    } else if (query.kind() == Query.Kind.SCAN) {
      scans.add(millis);
    }
  }

  /** Returns the number of writes. */
  private int write(Path file) throws Exception {
    double millis;
    do {
      millis = Samples.millisOf(() -> instance.append(file));
      writes.add(millis);
    } while (!clientsDone.await(WRITE_PERIOD.toMillis() - (long) millis, TimeUnit.MILLISECONDS));
    return writes.count();
  }
}
