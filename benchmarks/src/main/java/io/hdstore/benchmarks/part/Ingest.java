package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.DuckDb;
import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.IngestTarget;
import io.hdstore.benchmarks.engine.QuestDb;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Disk;
import io.hdstore.benchmarks.workload.HeldRows;
import io.hdstore.benchmarks.workload.SqlFile;
import io.hdstore.benchmarks.workload.Workload;
import io.hdstore.domain.schema.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.commons.io.FileUtils;

/** Flows from a program's memory into a running server, through each engine's own Java client. */
final class Ingest {
  private static final List<Integer> BATCH_ROWS = List.of(100_000, 1_000_000);
  private static final int MOST_SENDERS = 2;
  private static final int SHARE_OF_ROWS = 8;
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private interface Starter {
    IngestTarget start(Path data) throws Exception;
  }

  private final Table table =
      new Table(
          "Engine",
          "Senders",
          "Rows a batch",
          "Seconds",
          "Million rows a second",
          "Server CPU, s",
          "Client CPU, s");
  private final Workload workload;
  private final HeldRows rows;

  private Ingest(Workload workload, HeldRows rows) {
    this.workload = workload;
    this.rows = rows;
  }

  static void run(Setup setup) throws Exception {
    Workload workload = workload(setup);
    try (HeldRows rows = hold(workload)) {
      Ingest part = new Ingest(workload, rows);
      double ours = Double.NaN;
      for (Hdstore hdstore : setup.hdstore()) {
        ours = part.measure("hdstore", data -> hdstore.ingest(workload, data));
      }
      String text = "%,d flows, until all are acknowledged and queryable.".formatted(rows.size());
      if (!setup.among(Engine.QUESTDB).isEmpty()) {
        double sync = part.measure("QuestDB, sync", data -> QuestDb.ingest(workload, data, true));
        double nosync =
            part.measure("QuestDB, default", data -> QuestDb.ingest(workload, data, false));
        if (!Double.isNaN(ours)) {
          text +=
              " At each one's best, hdstore is %s as fast as QuestDB in sync mode, and %s as fast as in its default mode, which does not sync."
                  .formatted(Table.ratio(sync / ours), Table.ratio(nosync / ours));
        }
      }
      setup.report().section("Ingest through a client", text, part.table);
    }
  }

  /** As many of the flows as memory holds with ease. */
  static Workload workload(Setup setup) throws IOException {
    Dataset all = setup.flows().dataset();
    return new Workload(
        all.resized(all.rows() / SHARE_OF_ROWS, all.seconds() / SHARE_OF_ROWS), setup.work());
  }

  static HeldRows hold(Workload workload) throws Exception {
    Path scratch = Files.createDirectories(workload.folder().resolve("reading"));
    try (BufferAllocator allocator = new RootAllocator();
        var duckdb = (Engine.ArrowInstance) new DuckDb().start(workload, scratch);
        ArrowReader reader =
            duckdb.export("FROM " + SqlFile.quoted(workload.parquet()), allocator)) {
      return new HeldRows(workload.dataset(), reader);
    }
  }

  /** The least time of any way of sending, after one round has warmed both ends up. */
  private double measure(String name, Starter starter) throws Exception {
    System.err.println("Ingesting into " + name);
    Path data = workload.folder().resolve("ingested");
    FileUtils.deleteDirectory(data.toFile());
    double best = Double.POSITIVE_INFINITY;
    try (IngestTarget target = starter.start(Files.createDirectories(data));
        Connection connection = target.connect();
        Statement sql = connection.createStatement()) {
      target.create("warm_up");
      send(target, sql, "warm_up", MOST_SENDERS, BATCH_ROWS.getFirst());
      for (int senders = 1; senders <= MOST_SENDERS; senders++) {
        for (int batchRows : BATCH_ROWS) {
          // What an engine left unsynced must not be written during the next measurement.
          Disk.sync(data);
          best = Math.min(best, time(name, target, sql, senders, batchRows));
        }
      }
    }
    FileUtils.deleteDirectory(data.toFile());
    return best;
  }

  private double time(String name, IngestTarget target, Statement sql, int senders, int batchRows)
      throws Exception {
    String flows = "flows_" + senders + "_" + batchRows;
    target.create(flows);
    Duration server = target.cpu();
    Duration client = ownCpu();
    double millis = Samples.millisOf(() -> send(target, sql, flows, senders, batchRows));
    table.add(
        name,
        Integer.toString(senders),
        Table.number(batchRows),
        Table.number(millis / 1000),
        Table.number(rows.size() / millis / 1000),
        Table.number(target.cpu().minus(server).toMillis() / 1000.0),
        Table.number(ownCpu().minus(client).toMillis() / 1000.0));
    verify(sql, flows);
    return millis;
  }

  private static Duration ownCpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  private void send(IngestTarget target, Statement sql, String flows, int senders, int batchRows)
      throws Exception {
    AtomicLong next = new AtomicLong();
    try (ExecutorService threads = Executors.newFixedThreadPool(senders)) {
      var sender = Executors.callable(() -> target.send(flows, rows, batchRows, next));
      for (Future<?> done : threads.invokeAll(Collections.nCopies(senders, sender))) {
        done.get();
      }
    }
    Instant deadline = Instant.now().plus(PATIENCE);
    while (number(sql, "count(*)", flows) < rows.size()) {
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException("The rows of " + flows + " did not all become visible");
      }
      Thread.sleep(10);
    }
  }

  private void verify(Statement sql, String flows) throws SQLException {
    require(sql, "count(*)", flows, rows.size());
    for (Field field : rows.schema().fields()) {
      if (field.type().isInteger()) {
        require(sql, "sum(" + field.name() + "::bigint)", flows, rows.sum(field.name()));
      }
    }
  }

  static void require(Statement sql, String figure, String flows, long expected)
      throws SQLException {
    long found = number(sql, figure, flows);
    if (found != expected) {
      throw new IllegalStateException("%s is %d, not %d".formatted(figure, found, expected));
    }
  }

  static long number(Statement sql, String figure, String flows) throws SQLException {
    try (ResultSet result = sql.executeQuery("SELECT " + figure + " FROM " + flows)) {
      return result.next() ? result.getLong(1) : 0;
    }
  }
}
