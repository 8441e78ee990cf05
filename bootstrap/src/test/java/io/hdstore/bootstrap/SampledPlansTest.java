package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans that rest on a sample of a large scan. */
class SampledPlansTest {
  private static final int EARLY_ROWS = 9000;
  private static final int LATE_ROWS = 132_000;
  private static final String LATE = " WHERE time >= 1710000000 GROUP BY 1";

  @TempDir static Path folder;
  private static Loaded store;

  /** Every URL is new, and so is every host among the early records. */
  @BeforeAll
  static void load() throws IOException {
    StringBuilder visits = new StringBuilder("time,url,host,size\n");
    for (int i = 0; i < EARLY_ROWS; i++) {
      visits.append("1700000000,/" + i + ",h" + i + "," + i + "\n");
    }
    for (int i = 0; i < LATE_ROWS; i++) {
      visits.append(
          "1710000000,/" + i + ",h" + i % 3 + "," + (i == 5 ? "" : i * 7919L % LATE_ROWS) + "\n");
    }
    store = new Loaded(folder);
    store.load("visits", visits.toString());
  }

  @AfterAll
  static void stop() {
    store.close();
  }

  @Test
  void variedStringsAreNotGroupedFirst() throws Exception {
    String sql = "SELECT left(url, 1), count(*) FROM visits" + LATE;

    assertThat(store.rows(sql)).containsExactly("/," + LATE_ROWS);
    assertThat(store.plan(sql)).contains("Columns: url").doesNotContain("Group by");
  }

  @Test
  void stringsThatRepeatInTheWindowAreGroupedFirst() throws Exception {
    String sql = "SELECT left(host, 1), count(*) FROM visits" + LATE;

    assertThat(store.rows(sql)).containsExactly("h," + LATE_ROWS);
    assertThat(store.plan(sql)).contains("Group by: host");
  }

  @Test
  void theSameHoldsBeforeAJoin() throws Exception {
    String join =
        "SELECT k, count(*) FROM visits JOIN (VALUES ('h')) v(k) ON k = left(%s, 1)" + LATE;

    assertThat(store.rows(join.formatted("host"))).containsExactly("h," + LATE_ROWS);
    assertThat(store.plan(join.formatted("host"))).contains("Group by: host");
    assertThat(store.plan(join.formatted("url"))).doesNotContain("Group by");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rate DESC, url LIMIT 5",
        "2, 1 LIMIT 3 OFFSET 4",
        "size % 5000 DESC NULLS FIRST, url LIMIT 40"
      })
  void theFirstRowsByAnExpressionAreAmongThoseThatReachACutoff(String order) throws Exception {
    String sql = "SELECT url, (size % 9000) * 8.0 / 3 AS rate FROM visits ORDER BY " + order;

    assertThat(store.rows(sql)).isNotEmpty();
    assertThat(store.plan(sql))
        .contains("Rows returned")
        .doesNotContain("Rows returned: " + (EARLY_ROWS + LATE_ROWS));
  }
}
