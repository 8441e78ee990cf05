package io.hdstore.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.benchmarks.engine.DuckDb;
import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  private static final Path CHECKOUT = Path.of("..");

  @TempDir Path work;

  @ParameterizedTest
  @CsvSource({
    Query.FLOWS + ", 2",
    Query.FLOWS + ", 3",
    Query.MORE_FLOWS + ", 4",
    Query.WEB_LOGS + ", 5"
  })
  void measuredRunsDifferAndFindRows(String resource, int seed) throws Exception {
    Dataset dataset =
        resource.equals(Query.WEB_LOGS)
            ? Dataset.webLogs(CHECKOUT, 20_000, seed)
            : Dataset.flows(CHECKOUT, 20_000, seed);
    Workload workload = new Workload(dataset, work);
    try (Engine.Instance duckdb = Store.load(new DuckDb(), workload, workload.parquet()).start();
        Connection connection = duckdb.connect()) {
      for (Query query : Query.readAll(resource)) {
        List<String> statements = workload.statements(query, Engine.DUCKDB);
        assertThat(statements).as(query.name()).doesNotHaveDuplicates();
        for (String sql : statements.subList(0, 8)) {
          assertThat(Question.Client.of(connection).ask(sql, true).rows()).as(sql).isPositive();
        }
      }
    }
  }
}
