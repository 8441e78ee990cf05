package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.S3Bucket;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Uploads the flows, deletes their folder, rebuilds it, and queries what is only in the bucket. */
final class Cold {
  private static final int VARIANTS = 3;
  private static final long ALL_MEGABYTES = 1 << 20;
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration PATIENCE = Duration.ofMinutes(30);
  private static final String FETCHED = "hdstore_bucket_fetched_bytes_total";
  private static final String REQUESTS = "hdstore_bucket_requests_total";

  private final Setup setup;
  private final List<Question> questions;
  private final Table table =
      new Table("Query", "Fetched, MB", "Share of the stored bytes", "Requests", "Time, ms");
  private double storedBytes;

  private Cold(Setup setup, Hdstore hdstore) {
    this.setup = setup;
    List<Query> queries = new ArrayList<>(setup.queries(Query.FLOWS, Query.Kind.SEARCH));
    queries.addAll(setup.queries(Query.MORE_FLOWS, Query.Kind.SEARCH));
    queries.addAll(setup.queries(Query.FLOWS, Query.Kind.DASHBOARD));
    setup.queries(Query.FLOWS, Query.Kind.SCAN).stream().limit(1).forEach(queries::add);
    questions = Question.about(setup.flows(), queries, hdstore);
  }

  static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      Workload flows = setup.flows();
      Path folder = flows.folder().resolve("cold");
      FileUtils.deleteDirectory(folder.toFile());
      Cold cold = new Cold(setup, hdstore);
      // Segments of an earlier run could be old enough to be joined, which would fetch them.
      hdstore.load(flows, flows.parquet(), folder.resolve("data"));
      try (S3Bucket bucket = new S3Bucket(hdstore, flows, folder)) {
        cold.measure(bucket, folder.resolve("data"));
      } finally {
        FileUtils.deleteDirectory(folder.toFile());
      }
    }
  }

  private void measure(S3Bucket bucket, Path data) throws Exception {
    double uploadMillis;
    try (S3Bucket.Node node = bucket.serve(data, ALL_MEGABYTES);
        Connection connection = node.connect()) {
      uploadMillis = Samples.millisOf(() -> awaitUpload(node));
      storedBytes = node.metric("hdstore_storage_bytes");
      for (Question question : questions) {
        for (int variant = 0; variant < VARIANTS; variant++) {
          var _ = question.ask(Question.Client.of(connection), variant, setup.timer().agreement());
        }
      }
    }
    FileUtils.deleteDirectory(data.toFile());
    double rebuildMillis = Samples.millisOf(() -> bucket.rebuild(data));
    double localBytes = (double) FileUtils.sizeOfDirectory(data.toFile());
    askCold(bucket, data);
    String introduction =
        ("S3Proxy on the same cores, with %d ms added to each request. The store's %s MB were"
                + " uploaded at %s MB a second. The rebuild took %s s and downloaded %s MB."
                + " Searches and dashboards have no cache, and give the mean of %d runs.")
            .formatted(
                S3Bucket.LATENCY_MILLIS,
                Table.number(storedBytes / 1e6),
                Table.number(storedBytes / 1e3 / uploadMillis),
                Table.number(rebuildMillis / 1e3),
                Table.number(localBytes / 1e6),
                VARIANTS);
    setup.report().section("Cold data", introduction, table);
  }

  private void askCold(S3Bucket bucket, Path data) throws Exception {
    try (S3Bucket.Node node = bucket.serve(data, 1)) {
      for (Question question : questions) {
        if (question.query().kind() != Query.Kind.SCAN) {
          addRow(node, question, "", VARIANTS);
        }
      }
    }
    FileUtils.deleteDirectory(data.resolve("cache").toFile());
    try (S3Bucket.Node node = bucket.serve(data, ALL_MEGABYTES)) {
      for (Question question : questions) {
        if (question.query().kind() == Query.Kind.SCAN) {
          addRow(node, question, "", 1);
          addRow(node, question, ", again", 1);
        }
      }
    }
  }

  private void addRow(S3Bucket.Node node, Question hot, String remark, int runs) throws Exception {
    Question cold =
        new Question(hot.subject(), hot.engine() + ", cold", hot.query(), hot.statements());
    double bytes = -node.metric(FETCHED);
    double requests = -node.metric(REQUESTS);
    double millis = 0;
    try (Connection connection = node.connect()) {
      for (int variant = 0; variant < runs; variant++) {
        millis += cold.ask(Question.Client.of(connection), variant, setup.timer().agreement());
      }
    }
    bytes += node.metric(FETCHED);
    requests += node.metric(REQUESTS);
    table.add(
        hot.query().name() + " (" + hot.query().kind().label() + ")" + remark,
        Table.number(bytes / runs / 1e6),
        "%.2f%%".formatted(100 * bytes / runs / storedBytes),
        "%,.0f".formatted(requests / runs),
        Table.number(millis / runs));
  }

  private static void awaitUpload(S3Bucket.Node node) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (node.metric("hdstore_bucket_pending_bytes") > 0) {
      if (Instant.now().isAfter(deadline)) {
        throw new IOException("The upload did not finish");
      }
      Thread.sleep(POLL);
    }
  }
}
