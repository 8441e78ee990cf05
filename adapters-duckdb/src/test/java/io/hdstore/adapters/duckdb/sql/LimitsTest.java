package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time-outs, memory budgets and the size of statements. */
class LimitsTest {
  private static final String ENDLESS = "SELECT max(range % 7) FROM range(1000000000000000)";
  private static final String LARGE_SORT =
      "SELECT max(n) FROM (SELECT row_number() OVER (ORDER BY hash(range)) AS n FROM"
          + " range(4000000))";

  @Test
  void aQueryStopsAtItsTimeOut() {
    try (TestService service =
        new TestService(new SqlSettings(Duration.ofMillis(200), 1 << 26, true, true, null))) {
      assertThat(service.failure(ENDLESS).code()).isEqualTo(ErrorCode.QUERY_TIMEOUT);
      assertThat(service.failure("FROM flows WHERE id = (" + ENDLESS + ")").code())
          .isEqualTo(ErrorCode.QUERY_TIMEOUT);
      SqlSession patient = service.session("SET statement_timeout = '1h'");
      assertThatThrownBy(() -> TestService.run(patient, ENDLESS)).hasMessageContaining("200 ms");
      SqlSession hasty = service.session("SET statement_timeout = 20");
      assertThatThrownBy(() -> TestService.run(hasty, ENDLESS)).hasMessageContaining(" 20 ms");
      assertThat(service.proxy.open).isEmpty();
    }
  }

  @Test
  void aQueryThatWantsTooMuchMemoryFailsAlone() {
    try (TestService service = new TestService(budget(null));
        Result other =
            service.session().execute("FROM range(100000)", List.of(), new QueryLifecycle())) {
      int first = other.next().size();
      assertThat(service.failure(LARGE_SORT).code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
      assertThat(Answer.of(other).rows()).hasSize(100000 - first);
      assertThat(service.run("SELECT median(id) FROM logs").lines()).containsExactly("299.5");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT len(range(40000000))",
        "SELECT max(strlen(printf('%' || (500000 + range) || 'd', 1))) FROM range(600)",
        "SELECT strlen(list_reduce(range(28)::TEXT[], lambda a, b: a || a))",
        "SELECT repeat('x', 3000000)"
      })
  void aStatementThatBuildsTooMuchFailsAlone(String sql) {
    try (TestService service =
            new TestService(
                new SqlSettings(SqlSettings.DEFAULT_TIMEOUT, 8 << 20, true, true, null));
        Result other = service.session().execute("FROM flows", List.of(), new QueryLifecycle())) {
      assertThat(service.failure(sql).code()).isEqualTo(ErrorCode.OUT_OF_MEMORY);
      assertThat(other.next()).isNotNull();
    }
  }

  /** DuckDB would need minutes for this one call, which it makes as it binds the statement. */
  @Test
  @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aTimeOutStopsAFunctionInTheMiddleOfAValue() {
    try (TestService service = new TestService()) {
      assertThat(service.run("SELECT levenshtein('one', 'once')").lines()).containsExactly("1");
      SqlSession hasty = service.session("SET statement_timeout = 200");
      String slow = "SELECT levenshtein(repeat('a', 400000), repeat('b', 400000))";
      List<ProcessHandle> workers = ProcessHandle.current().children().toList();
      assertThatThrownBy(() -> TestService.run(hasty, slow)).hasMessageContaining(" 200 ms");
      assertThat(workers).anyMatch(worker -> !worker.isAlive());
    }
  }

  @Test
  void aWorkerGivesRowsThatAreTooLargeForOnePieceInOrder() {
    try (TestService service = new TestService()) {
      assertThat(service.run("SELECT lpad(range::TEXT, 2000, ' ') FROM range(2100)").lines())
          .map(line -> Integer.parseInt(line.strip()))
          .isEqualTo(IntStream.range(0, 2100).boxed().toList());
    }
  }

  @Test
  void aResultThatNobodyReadsIsReleasedWhenItsQueryEnds() {
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (TestService service = new TestService();
        Result result =
            service.session().execute("FROM flows, range(1000000)", List.of(), lifecycle)) {
      assertThat(result.next()).isNotNull();
      lifecycle.timeOut(Duration.ofSeconds(1));
      assertThat(service.proxy.open).isEmpty();
      assertThatThrownBy(result::next).hasMessageContaining("time-out");
    }
  }

  @Test
  void aQuerySpillsIfItMayAndLeavesNoFiles(@TempDir Path folder) {
    try (TestService service = new TestService(budget(folder))) {
      assertThat(service.run(LARGE_SORT).lines()).containsExactly("4000000");
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void refusesStatementsThatAreTooLongOrTooDeep() {
    try (TestService service = new TestService()) {
      for (String sql :
          List.of(
              "SELECT '" + "x".repeat(1 << 20) + "'",
              "SELECT " + "(".repeat(101) + "1" + ")".repeat(101),
              "SELECT 1" + " + 1".repeat(100_000),
              "SELECT " + "NOT ".repeat(100_000) + "true",
              "SELECT " + "- ".repeat(100_000) + "id FROM flows",
              "SELECT id" + "::INT".repeat(100_000) + " FROM flows",
              "SELECT " + "CASE WHEN true THEN ".repeat(10_000) + "1" + " END".repeat(10_000),
              "SELECT "
                  + "CASE ".repeat(30)
                  + "id"
                  + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(30)
                  + " FROM flows",
              "FROM " + "(SELECT *, * FROM ".repeat(30) + "flows" + ")".repeat(30),
              "SELECT 1" + " EXCEPT SELECT 1".repeat(20_000),
              "FROM flows" + ", flows".repeat(20_000))) {
        assertThat(service.failure(sql).code())
            .as(sql.substring(0, 40))
            .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
      }
    }
  }

  @Test
  void refusesToCopyALongParameterManyTimes() {
    SqlSession.Parameter text = new SqlSession.Parameter(null, "x".repeat(1 << 20));
    try (TestService service = new TestService()) {
      assertThatThrownBy(() -> service.run("SELECT $1" + ", $1".repeat(5), text))
          .hasMessageContaining("Name $1 once");
    }
  }

  @Test
  void answersStatementsWithinTheLimits() {
    String list =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "'10.0." + i / 256 + "." + i % 256 + "'")
            .collect(Collectors.joining(","));
    try (TestService service = new TestService()) {
      assertThat(
              service
                  .run("SELECT count(DISTINCT src) FROM flows WHERE src IN (" + list + ")")
                  .lines())
          .containsExactly("3");
      assertThat(service.run("SELECT " + "abs(".repeat(100) + "1" + ")".repeat(100)).lines())
          .containsExactly("1");
      assertThat(service.run("SELECT max(id" + " + id".repeat(100) + ") FROM logs").lines())
          .containsExactly("60499");
      assertThat(service.run("FROM " + "(FROM ".repeat(100) + "threats" + ")".repeat(100)).lines())
          .hasSize(3);
    }
  }

  private static SqlSettings budget(Path folder) {
    return new SqlSettings(SqlSettings.DEFAULT_TIMEOUT, 64 << 20, true, true, folder);
  }
}
