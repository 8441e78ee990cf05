package io.hdstore.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.workload.Query;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryTimesTest {
  private static final Query SEARCH = new Query("a", Query.Kind.SEARCH, "", Map.of());
  private static final Query SCAN = new Query("b", Query.Kind.SCAN, "", Map.of());
  private static final Query EXPORT = new Query("c", Query.Kind.EXPORT, "", Map.of());

  @Test
  void comparesWithTheFasterPeerAndLeavesTheExportOutOfTheMean() {
    Map<String, Map<Query, Double>> millis = new LinkedHashMap<>();
    millis.put(Engine.HDSTORE, Map.of(SEARCH, 1.0, SCAN, 4.0, EXPORT, 100.0));
    millis.put(Engine.DUCKDB, Map.of(SEARCH, 2.0, SCAN, 50.0, EXPORT, 10.0));
    millis.put(Engine.QUESTDB, Map.of(SEARCH, 8.0, SCAN, 32.0, EXPORT, 3000.0));

    assertThat(new QueryTimes(List.of(SEARCH, SCAN, EXPORT), millis).table())
        .hasToString(
            """
            | Query               | hdstore, ms | DuckDB, ms | QuestDB, ms | Speed-up |
            | ------------------- | ----------: | ---------: | ----------: | -------: |
            | a (search)          |        1.00 |       2.00 |        8.00 |    2.00x |
            | b (scan)            |        4.00 |       50.0 |        32.0 |    8.00x |
            | c (export)          |         100 |       10.0 |       3,000 |    30.0x |
            | **Mean of these 2** |        2.00 |       10.0 |        16.0 |    4.00x |
            """);
  }
}
