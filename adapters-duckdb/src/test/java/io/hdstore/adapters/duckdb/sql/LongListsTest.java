package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long IN lists pass by DuckDB's parser, and must mean what it would have made of them. */
class LongListsTest {
  private static final TestService SERVICE = new TestService();
  private static final String NUMBERS = list(i -> Integer.toString(3 * i - 30));
  private static final String TEXTS =
      list(i -> i == 7 ? "'/a_b'" : "/* , */ 'it''s, (ü) " + i + "'");

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM flows WHERE id IN (NUMBERS)",
        "SELECT id FROM flows WHERE tag not in(NUMBERS) AND id NOT IN (NUMBERS, 1)",
        "SELECT id FROM flows WHERE id NOT IN (NUMBERS, NULL)",
        "SELECT id FROM flows WHERE id IN (NUMBERS, 1000 + 1)",
        "SELECT id FROM logs WHERE took IN (NUMBERS, -1.5, 0.25)",
        "SELECT id FROM logs WHERE path IN (TEXTS) OR length(path) IN (NUMBERS)",
        "SELECT id IN (NUMBERS), count(*) FROM flows GROUP BY ROLLUP (id IN (NUMBERS))",
        "SELECT CASE id IN (NUMBERS) WHEN true THEN 1 WHEN false THEN 2 END FROM logs",
        "SELECT 'IN (NUMBERS)' AS text",
        "PIVOT (SELECT id, proto FROM flows) ON id IN (NUMBERS) USING count(*)"
      })
  void answersAsPlainDuckDbDoes(String statement) throws SQLException {
    String sql = statement.replace("NUMBERS", NUMBERS).replace("TEXTS", TEXTS);
    Answer expected = PlainDuckDb.INSTANCE.query(sql, "UTC");
    Answer answer = SERVICE.run(sql);
    assertThat(answer.sortedLines()).isEqualTo(expected.sortedLines());
    assertThat(answer.names()).isEqualTo(expected.names());
  }

  @Test
  void anErrorAfterAListNamesItsTruePlace() {
    String start = "SELECT id FROM flows WHERE id IN (" + NUMBERS + ") ";
    assertThat(SERVICE.failure(start + ")"))
        .hasMessageContaining("character " + (start.length() + 1));
  }

  private static String list(IntFunction<String> value) {
    return IntStream.range(0, 100).mapToObj(value).collect(Collectors.joining(", "));
  }
}
