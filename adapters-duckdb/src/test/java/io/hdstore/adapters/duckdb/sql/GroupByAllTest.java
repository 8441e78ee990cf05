package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupByAllTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT port % 2, count(*) FROM flows GROUP BY ALL HAVING port > 0",
        "SELECT COLUMNS('^port$') % 2 AS p, count(*) FROM flows GROUP BY ALL HAVING p = 0",
        "SELECT * REPLACE (port % 2 AS port) FROM flows GROUP BY ALL HAVING port = 0",
        "SELECT port % 2 AS p, p + 1 AS q, count(*) FROM flows GROUP BY ALL HAVING q = 1",
        "SELECT count(*) AS n, n % 2 AS p FROM range(9) GROUP BY ALL HAVING p = 0",
        "SELECT round(port * random()) AS p, count(*) FROM flows GROUP BY ALL HAVING p = 0"
      })
  void refusesAHavingThatWouldSplitGroups(String sql) {
    try (TestService service = new TestService()) {
      assertThatThrownBy(() -> service.run(sql)).hasMessageContaining("List the keys");
    }
  }
}
