package io.hdstore.benchmarks;

import io.hdstore.benchmarks.engine.DuckDb;
import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.QuestDb;
import io.hdstore.benchmarks.measure.Agreement;
import io.hdstore.benchmarks.measure.QueryTimer;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.part.Part;
import io.hdstore.benchmarks.part.Setup;
import io.hdstore.benchmarks.report.Report;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Runs the chosen parts, and fails if any two engines disagree. */
@Command(
    name = "benchmarks/run",
    description = "Compares hdstore with DuckDB and QuestDB. See docs/performance.md.",
    sortOptions = false,
    showDefaultValues = true,
    usageHelpWidth = 100)
public final class Benchmark implements Callable<Integer> {
  private static final long MIN_ROWS = 20_000;

  private final Path checkout;
  private final CommandLine commandLine;

  @Option(names = "--rows", description = "Flows to generate. The web log gets a quarter as many.")
  long rows = 40_000_000;

  @Option(names = "--seed", description = "Decides the rows and the literals.")
  int seed = 1;

  @Option(
      names = "--parts",
      split = ",",
      defaultValue = "load,csv,queries,summaries,arrow,prepared,doors,restart,concurrent,sparse",
      description =
          "Also: dualstack, cluster, ingest, collect, kafka, nfdump, year, scale, widened, general,"
              + " traces, spark, soak, cold. Without load, data from an earlier run is used again.")
  Set<Part> parts = new HashSet<>();

  @Option(
      names = "--engines",
      split = ",",
      defaultValue = "hdstore,duckdb,questdb",
      description = "Engines to measure.")
  Set<String> engines = new HashSet<>();

  @Option(
      names = "--queries",
      split = ",",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Only these queries.")
  Set<String> queries = new HashSet<>();

  @Option(
      names = "--reuse-peers",
      description = "Keep DuckDB's and QuestDB's data and load times from an earlier run.")
  boolean reusePeers;

  @Option(
      names = "--runs",
      description = "Measured runs of a query, up to 32. Searches get three times as many.")
  int runs = 5;

  @Option(
      names = "--warm-up",
      paramLabel = "<ms>",
      description = "How long each query runs before it is measured.")
  long warmUp = 1000;

  @Option(
      names = "--work",
      description = "The folder for generated files, loaded data and results.")
  Path work;

  @Option(names = "--launcher", description = "The hdstore to measure.")
  Path launcher;

  @Option(names = "--help", usageHelp = true, description = "Show this help.")
  boolean help;

  Benchmark(Path checkout) {
    this.checkout = checkout;
    work = checkout.resolve("target/benchmark");
    launcher = checkout.resolve("hdstore");
    commandLine = new CommandLine(this).setCaseInsensitiveEnumValuesAllowed(true);
  }

  public static void main(String[] arguments) {
    System.exit(new Benchmark(Path.of(System.getProperty("checkout", "."))).execute(arguments));
  }

  int execute(String... arguments) {
    return commandLine.execute(arguments);
  }

  @Override
  public Integer call() throws Exception {
    // JDBC drivers read times in the default zone, and pgjdbc gives it to its sessions.
    TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
    Setup setup = setup();
    // A build that is due must fall into no measurement.
    for (Hdstore hdstore : setup.hdstore()) {
      hdstore.startAndExit();
    }
    Report report = setup.report();
    report.paragraph(
        "%,d flows, seed %d, on %d %s cores with Java %s."
            .formatted(
                rows,
                seed,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("java.version")));
    for (Part part : EnumSet.copyOf(parts)) {
      double millis = Samples.millisOf(() -> part.run(setup));
      System.err.printf(
          "The part %s took %.0f s%n", part.name().toLowerCase(Locale.ROOT), millis / 1000);
    }
    Agreement agreement = setup.timer().agreement();
    List<String> differences = agreement.differences();
    differences.stream().limit(20).forEach(System.err::println);
    report.paragraph(
        "%,d answers were compared with another engine's, and %d differed."
            .formatted(agreement.comparisons(), differences.size()));
    System.err.println("The results are in " + work.resolve("results"));
    return differences.isEmpty() ? 0 : 1;
  }

  private Setup setup() throws IOException {
    require(rows >= MIN_ROWS, "--rows must be at least " + MIN_ROWS);
    require(seed >= 0 && seed <= 1_000_000, "--seed must be 0 to 1000000");
    require(runs >= 1 && runs <= QueryTimer.MAX_RUNS, "--runs must be 1 to " + QueryTimer.MAX_RUNS);
    List<String> knownQueries =
        Stream.of(Query.FLOWS, Query.MORE_FLOWS, Query.WEB_LOGS)
            .flatMap(resource -> Query.readAll(resource).stream().map(Query::name))
            .toList();
    require(knownQueries.containsAll(queries), "--queries takes any of " + knownQueries);
    List<Engine> chosen =
        Stream.of(new Hdstore(launcher.toAbsolutePath(), ""), new DuckDb(), new QuestDb())
            .filter(engine -> engines.contains(engine.name().toLowerCase(Locale.ROOT)))
            .toList();
    require(chosen.size() == engines.size(), "--engines takes any of hdstore, duckdb and questdb");
    Path folder = work.toAbsolutePath();
    return new Setup(
        folder,
        new Workload(Dataset.flows(checkout, rows, seed), folder),
        Dataset.flows(checkout, rows, seed).dualStack(checkout),
        Dataset.webLogs(checkout, rows / 4, seed),
        chosen,
        queries,
        engine -> engine instanceof Hdstore || !reusePeers,
        new QueryTimer(runs, Duration.ofMillis(warmUp), new Agreement()),
        new Report(folder.resolve("results")),
        new LinkedHashMap<>());
  }

  private void require(boolean condition, String rule) {
    if (!condition) {
      throw new ParameterException(commandLine, rule);
    }
  }
}
