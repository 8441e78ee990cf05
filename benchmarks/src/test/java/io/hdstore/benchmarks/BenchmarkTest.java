package io.hdstore.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.benchmarks.engine.DuckDb;
import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchmarkTest {
  @TempDir Path work;

  @Test
  void thePeersAgreeOnEveryFlowQuery() throws IOException {
    int status = run("--engines", "duckdb,questdb", "--parts", "load,queries");

    assertThat(status).isZero();
    assertThat(work.resolve("results/results.md"))
        .content()
        .contains(
            "| ten_minutes (export)",
            "38 answers were compared with another engine's, and 0 differed");
    assertThat(work.resolve("results/queries.svg")).content().contains(">packet_sizes<");
  }

  @Test
  void failsWhenAnEngineHasOtherRows() throws Exception {
    Workload flows = new Workload(Dataset.flows(Path.of(".."), 20_000, 1), work);
    try (Engine.Instance duckdb = Store.load(new DuckDb(), flows, flows.parquet()).start();
        Connection connection = duckdb.connect();
        Statement statement = connection.createStatement()) {
      statement.execute("UPDATE ipflow SET packets = packets + 1 WHERE rowid = 10000");
    }

    int status =
        run("--engines", "duckdb,questdb", "--parts", "queries", "--queries", "window_total");

    assertThat(status).isEqualTo(1);
    assertThat(work.resolve("results/results.md")).content().contains("and 2 differed");
  }

  @Test
  void refusesAQueryThatItDoesNotHave() {
    assertThat(run("--queries", "one_hots")).isEqualTo(2);
  }

  private int run(String... choices) {
    Stream<String> small = Stream.of("--rows=20000", "--runs=1", "--warm-up=0", "--work=" + work);
    return new Benchmark(Path.of(".."))
        .execute(Stream.concat(small, Stream.of(choices)).toArray(String[]::new));
  }
}
