package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.QueryTimer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** hdstore against itself, on data of another size, density or type. */
final class Shapes {
  private static final int SPARSE_ROWS = 100_000;
  private static final long TWENTY_YEARS = Duration.ofDays(7305).toSeconds();

  /** These give a row for each time bucket, which is another job over twenty years. */
  private static final Set<String> BY_TIME =
      Set.of("per_minute", "per_protocol", "peak_per_interface");

  private static final int SCALE = 10;
  private static final String SCALE_HEAP = "-Xmx2g";

  /** The Parquet file and the store together, with room to merge. */
  private static final int DISK_BYTES_A_ROW = 70;

  private record Figures(
      double loadMillis, int files, double bytesPerRow, Map<Query, Double> millis) {
    static Figures of(Store store, List<Question> questions, QueryTimer timer) throws Exception {
      return new Figures(
          store.loadMillis(),
          store.fileCount(),
          store.bytesPerRow(),
          store.timeInPieces(questions, timer));
    }
  }

  private Shapes() {}

  static void sparse(Setup setup) throws Exception {
    List<Query> queries =
        setup.queries(Query.FLOWS).stream()
            .filter(query -> !BY_TIME.contains(query.name()))
            .toList();
    // These queries are short, and many runs fit into a short warm-up.
    QueryTimer timer = setup.timer();
    timer = new QueryTimer(QueryTimer.MAX_RUNS, timer.warmUp().dividedBy(3), timer.agreement());
    Dataset flows = setup.flows().dataset();
    for (Engine hdstore : setup.hdstore()) {
      List<Figures> figures = new ArrayList<>();
      for (long seconds : List.of(flows.seconds(), TWENTY_YEARS)) {
        Workload workload = new Workload(flows.resized(SPARSE_ROWS, seconds), setup.work());
        Store store = Store.load(hdstore, workload, workload.parquet());
        figures.add(Figures.of(store, store.questions(queries), timer));
        for (Engine duckdb : setup.among(Engine.DUCKDB)) {
          Store oracle = Store.reuse(duckdb, workload, workload.parquet());
          oracle.time(
              oracle.questions(queries), new QueryTimer(1, Duration.ZERO, timer.agreement()));
        }
      }
      setup
          .report()
          .section(
              "Sparse data",
              "hdstore with 100,000 flows. Windows cover the same share of either span.",
              table("6 hours", figures.get(0), "20 years", figures.get(1)));
    }
  }

  static void scale(Setup setup) throws Exception {
    Workload base = setup.flows();
    Dataset larger =
        base.dataset().resized(SCALE * base.dataset().rows(), base.dataset().seconds());
    for (Hdstore chosen : setup.hdstore()) {
      Engine hdstore = new Hdstore(chosen.launcher(), SCALE_HEAP);
      Workload large = new Workload(larger, setup.work());
      requireDisk(large);
      // The larger data holds every flow of the smaller, so the same statements suit both.
      List<Question> questions = Question.about(base, setup.queries(Query.FLOWS), hdstore);
      Figures small =
          Figures.of(setup.store(hdstore, base, base.parquet()), questions, setup.timer());
      Figures big =
          Figures.of(
              setup.store(hdstore, large, large.parquet()),
              questions.stream().map(question -> question.withSubject(larger.name())).toList(),
              setup.timer());
      setup
          .report()
          .section(
              "Ten times the rows",
              "hdstore with a 2 GB heap, the same six hours and the same statements.",
              table(rows(base), small, rows(large), big));
    }
  }

  static void widened(Setup setup) throws Exception {
    Workload narrow = setup.flows();
    Workload wide = new Workload(narrow.dataset().withIpv6Fields(), setup.work());
    for (Engine hdstore : setup.hdstore()) {
      List<Question> questions = Question.about(narrow, setup.queries(Query.FLOWS), hdstore);
      List<Figures> figures = new ArrayList<>();
      for (Workload workload : List.of(narrow, wide)) {
        Store store = Store.load(hdstore, workload, narrow.parquet());
        figures.add(Figures.of(store, questions, setup.timer()));
      }
      setup
          .report()
          .section(
              "IPv4 addresses in ipv6 fields",
              "hdstore with the same file and the same statements.",
              table("ipv4 fields", figures.get(0), "ipv6 fields", figures.get(1)));
    }
  }

  private static void requireDisk(Workload workload) throws IOException {
    long needed =
        workload.dataset().rows() * DISK_BYTES_A_ROW
            - FileUtils.sizeOfDirectory(workload.folder().toFile());
    if (Files.getFileStore(workload.folder()).getUsableSpace() < needed) {
      throw new IOException(
          "The scale part needs "
              + FileUtils.byteCountToDisplaySize(needed)
              + " free in "
              + workload.folder());
    }
  }

  private static String rows(Workload workload) {
    return Table.number((double) workload.dataset().rows()) + " rows";
  }

  private static Table table(String baseName, Figures base, String otherName, Figures other) {
    Table table = new Table("Measure", baseName, otherName, "Ratio");
    add(table, "Load, seconds", base.loadMillis() / 1000, other.loadMillis() / 1000);
    add(table, "Bytes a row", base.bytesPerRow(), other.bytesPerRow());
    table.add(
        "Files",
        Integer.toString(base.files()),
        Integer.toString(other.files()),
        Table.ratio((double) other.files() / base.files()));
    base.millis()
        .forEach(
            (query, millis) ->
                add(
                    table,
                    query.name() + ", ms",
                    millis,
                    other.millis().getOrDefault(query, Double.NaN)));
    return table;
  }

  private static void add(Table table, String measure, double base, double other) {
    table.add(measure, Table.number(base), Table.number(other), Table.ratio(other / base));
  }
}
