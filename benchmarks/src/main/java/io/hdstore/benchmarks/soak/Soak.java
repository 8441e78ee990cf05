package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.FlowSender;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.OpenServer;
import io.hdstore.benchmarks.part.Setup;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Datagrams;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;

/** Runs a collector, writers, clients and retention against one server with a heap of 1 GiB. */
public final class Soak {
  private static final Duration FULL_LENGTH = Duration.ofMinutes(20);
  private static final long FULL_ROWS = 40_000_000;
  private static final Duration SHORTEST = Duration.ofMinutes(1);

  /** In a shorter run Java is still compiling, so memory grows with no leak. */
  private static final Duration SHORTEST_JUDGED = Duration.ofMinutes(10);

  private static final Duration LEAST_AGE = Duration.ofSeconds(45);
  private static final Duration SAMPLE_EVERY = Duration.ofSeconds(15);
  private static final Duration SETTLING = Duration.ofSeconds(30);
  private static final Duration GLANCE = Duration.ofMillis(500);
  private static final int DISTINCT_FLOWS = 200_000;
  private static final int BURST = 10;
  private static final Duration BURST_EVERY = Duration.ofMillis(50);

  private final OpenServer server;
  private final Duration length;
  private final Duration age;
  private final Crowd crowd;
  private final Books flows;
  private final Books events;

  private Soak(OpenServer server, Duration length, long seed) {
    this.server = server;
    this.length = length;
    age = Duration.ofSeconds(Math.max(LEAST_AGE.toSeconds(), length.toSeconds() / 10));
    crowd = new Crowd(seed);
    flows = new Books(server, "ipflow", "bytes", new Account(age));
    events = new Books(server, "events", "amount", new Account(age));
  }

  public static void run(Setup setup) throws Exception {
    var dataset = setup.flows().dataset();
    Duration length =
        Duration.ofSeconds(
            Math.max(SHORTEST.toSeconds(), FULL_LENGTH.toSeconds() * dataset.rows() / FULL_ROWS));
    Workload workload =
        new Workload(dataset.resized(DISTINCT_FLOWS, dataset.seconds()), setup.work());
    Datagrams datagrams = new Datagrams(workload, DISTINCT_FLOWS);
    Path data = workload.folder().resolve("soak");
    for (Hdstore hdstore : setup.hdstore()) {
      FileUtils.deleteDirectory(data.toFile());
      try (OpenServer server =
          new Hdstore(hdstore.launcher(), Gauge.JAVA_OPTIONS).open(workload, data)) {
        new Soak(server, length, dataset.seed()).run(setup, datagrams);
      }
    }
  }

  /** A fifth are late, by up to a third of the retention, so that an audit sees them all. */
  static long nowOrLate(Random random, Duration age) {
    return Instant.now().getEpochSecond()
        - (random.nextInt(5) == 0 ? random.nextLong(age.toSeconds() / 3) : 0);
  }

  private void run(Setup setup, Datagrams datagrams) throws Exception {
    server.service().create(Writers.SCHEMA);
    try (FlowSender sender = new FlowSender(server.service());
        Writers writers = new Writers(server)) {
      Trends trends;
      try {
        trends = load(sender, datagrams, writers);
      } finally {
        crowd.stop();
      }
      // A loss is counted when the next datagram shows the gap.
      sender.send(Datagrams.exportedAt(Datagrams.template(), Instant.now().getEpochSecond()));
      report(setup, trends);
    }
  }

  private Trends load(FlowSender sender, Datagrams datagrams, Writers writers) throws Exception {
    export(sender, datagrams);
    writers.start(crowd, events.account(), age);
    await("flows arrive", () -> flows.account().sentRecords() > 2 * Statements.LONG_RESULT);
    for (String dataset : List.of("ipflow", "events", "exporter_history")) {
      Api.json(
          server.http(),
          "POST",
          "/v1/datasets/" + dataset + "/changes",
          "{\"change\": \"retain\", \"max_bytes\": 0, \"max_age_seconds\": "
              + age.toSeconds()
              + "}");
    }
    for (Books books : List.of(flows, events)) {
      crowd.repeat("auditing", Duration.ofSeconds(5), _ -> books.audit(crowd));
    }
    new Clients(server, crowd, new Lulls(Instant.now(), length)).start();
    return watch();
  }

  private void export(FlowSender sender, Datagrams datagrams) {
    AtomicLong sent = new AtomicLong();
    Instant began = Instant.now();
    crowd.repeat(
        "exporting",
        BURST_EVERY,
        random -> {
          while (sent.get()
              < BURST * Duration.between(began, Instant.now()).dividedBy(BURST_EVERY)) {
            ByteBuffer datagram = datagrams.get(sent.getAndIncrement());
            long second = nowOrLate(random, age);
            flows
                .account()
                .send(
                    second,
                    new Account.Sum(Datagrams.FLOWS_IN_ONE, Datagrams.makeInstantaneous(datagram)));
            sender.send(Datagrams.exportedAt(datagram, second));
          }
        });
  }

  private Trends watch() throws IOException, InterruptedException {
    List<Map<Gauge, Double>> samples = new ArrayList<>();
    Instant began = Instant.now();
    for (int sample = 1; sample <= length.dividedBy(SAMPLE_EVERY); sample++) {
      crowd.rest(Duration.between(Instant.now(), began.plus(SAMPLE_EVERY.multipliedBy(sample))));
      samples.add(Gauge.readAll(server));
      System.err.printf("  %4d s:", Duration.between(began, Instant.now()).toSeconds());
      samples
          .getLast()
          .forEach(
              (gauge, value) ->
                  System.err.printf(" %s %.0f,", gauge.name().toLowerCase(Locale.ROOT), value));
      System.err.printf(" processor %d s%n", server.service().cpu().toSeconds());
    }
    return new Trends(samples);
  }

  private void report(Setup setup, Trends trends) throws Exception {
    await(
        "every flow is stored or counted as dropped",
        () -> {
          flows.audit(crowd);
          return flows.account().seenRecords() + droppedFlows() == flows.account().sentRecords();
        });
    Table records = new Table("Dataset", "Sent", "Stored", "Counted as dropped", "Expired", "Kept");
    records.add(flows.close(crowd, droppedFlows()));
    records.add(events.close(crowd, 0));
    await("no statement runs", () -> Api.running(server.http()).isEmpty());
    await(
        "the folder holds only the segments in use",
        () ->
            Gauge.size(server.data().resolve("segments").toFile())
                == Api.metric(server, "hdstore_storage_bytes"));
    await("the store has no problem", () -> Api.metric(server, "hdstore_storage_problem") == 0);
    boolean isJudged = length.compareTo(SHORTEST_JUDGED) >= 0;
    if (isJudged) {
      trends.growing().forEach(gauge -> crowd.fault(gauge.title + " grows"));
    }
    String counts =
        crowd.counts().entrySet().stream()
            .map(count -> "%,d %s".formatted(count.getValue(), count.getKey()))
            .collect(Collectors.joining(", "));
    setup
        .report()
        .section(
            "Mixed load",
            "%d minutes with a retention of %d s: %s."
                .formatted(length.toMinutes(), age.toSeconds(), counts),
            records);
    setup
        .report()
        .paragraph(
            trends.table(Gauge.readAll(server))
                + (isJudged ? "" : "\nSo short a run is not judged by its trends."));
    if (!crowd.faults().isEmpty()) {
      throw new IllegalStateException(
          "The mixed load met %d faults. The first: %s"
              .formatted(crowd.faults().size(), crowd.faults().getFirst()));
    }
  }

  private long droppedFlows() throws IOException {
    return Api.metric(server, "hdstore_exporter_drops_total")
        + Datagrams.FLOWS_IN_ONE * Api.metric(server, "hdstore_exporter_lost_datagrams_total");
  }

  private void await(String state, Callable<Boolean> holds) throws Exception {
    Instant deadline = Instant.now().plus(SETTLING);
    while (!holds.call()) {
      if (Instant.now().isAfter(deadline)) {
        crowd.fault("Waited in vain until " + state);
        return;
      }
      Thread.sleep(GLANCE);
    }
  }
}
