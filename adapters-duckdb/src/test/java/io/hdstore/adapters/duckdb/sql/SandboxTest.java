package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SQL reaches datasets and nothing else. */
class SandboxTest {
  private static final TestService SERVICE = new TestService();

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM read_csv('%s')",
        "SELECT (SELECT content FROM main.read_text('%s'))",
        "DESCRIBE SELECT * FROM read_csv('%s')",
        "EXPLAIN ANALYZE FROM glob('%s')",
        "FROM query('FROM read_csv(''%s'')')",
        "SELECT json_serialize_plan('FROM read_csv(''%s'')')",
        "COPY flows TO '%s'",
        "EXPLAIN ANALYZE COPY flows TO '%s'",
        "ATTACH '%s'",
        "LOAD '%s'",
        "INSERT INTO flows SELECT * FROM flows",
        "WITH gone AS (DELETE FROM flows RETURNING *) FROM gone",
        "WITH one AS (SELECT 1) INSERT INTO flows FROM one",
        "CREATE MACRO f() AS 1",
        "PRAGMA database_list",
        "SET enable_external_access = true",
        "SET memory_limit = '100GB'",
        "RESET lock_configuration",
        "SHOW temp_directory",
        "FROM duckdb_settings()",
        "FROM query_table('flows')",
        "FROM json_execute_serialized_sql(json_serialize_sql('SELECT 1'))",
        "FROM hd_feed(0)",
        "SELECT current_setting('temp_directory')",
        "SELECT ('temp_directory').current_setting()",
        "SELECT current_query()",
        "SELECT system.main.repeat('x', 2)",
        "SELECT getenv('HOME')",
        "SELECT $\"a b\"",
      })
  void refusesWhatIsNoQueryOfDatasets(String statement) throws IOException {
    Path file = Files.writeString(folder.resolve("own.csv"), "secret\n");
    assertRefused(statement.formatted(file), ErrorCode.UNSUPPORTED_STATEMENT);
    assertThat(file).hasContent("secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FROM '%s'",
        "FROM duckdb_databases",
        "FROM system.pg_catalog.pg_settings",
        "FROM information_schema.character_sets",
        "WITH early AS (FROM duckdb_views), duckdb_views AS (SELECT 1) FROM early",
        "WITH duckdb_views AS (FROM duckdb_views) FROM duckdb_views",
        "WITH RECURSIVE duckdb_views AS (FROM duckdb_views UNION ALL SELECT 1) FROM duckdb_views",
        "WITH duckdb_views AS (SELECT 1) FROM main.duckdb_views",
        "WITH \"duckdb_viewſ\" AS (SELECT 1) FROM duckdb_views",
        "FROM (WITH duckdb_views AS (SELECT 1) SELECT 1), duckdb_views",
      })
  void knowsNoTableButDatasetsAndCtes(String statement) throws IOException {
    Path file = Files.writeString(folder.resolve("own.csv"), "secret\n");
    assertRefused(statement.formatted(file), ErrorCode.UNKNOWN_DATASET);
  }

  @Test
  void anErrorNeverAdvisesLoadingAnExtension() {
    assertThat(SERVICE.failure("SELECT html_escape(path) FROM logs"))
        .hasMessageEndingWith("\"html_escape\" is not in the catalog");
  }

  @Test
  void aNameNeverBecomesSql() {
    assertRefused("SELECT \"1 + count\"() OVER ()", ErrorCode.INVALID_STATEMENT);
    assertThat(
            SERVICE
                .run("SELECT 1 AS \"a\"\", 2\", $1", new SqlSession.Parameter(null, "', 3, '"))
                .lines())
        .containsExactly("1 | ', 3, '");
  }

  @Test
  void duckDbItselfIsLockedToo() throws IOException {
    Path file = Files.writeString(folder.resolve("own.csv"), "secret\n");
    try (DuckDb duckDb = new DuckDb(1 << 26, null)) {
      for (String sql :
          List.of("FROM read_csv('" + file + "')", "SET threads = 1", "FROM hd_feed(0)")) {
        assertThatThrownBy(
                () -> {
                  try (Cursor cursor = duckDb.prepare(sql, List.of(), ZoneOffset.UTC)) {
                    cursor.next(new QueryLifecycle());
                  }
                })
            .as(sql)
            .isInstanceOf(RuntimeException.class);
      }
    }
  }

  @Test
  void aCachedStatementShowsNobodyADatasetThatIsHiddenFromThem() {
    assertThat(SERVICE.run("SELECT count(*) FROM flows").lines()).containsExactly("2400");
    SqlSession stranger = SERVICE.sessionOf(new Identity("stranger"));
    assertThatThrownBy(() -> TestService.run(stranger, "SELECT count(*) FROM flows"))
        .hasMessageContaining("no dataset");
    assertThat(TestService.run(stranger, "FROM information_schema.columns").lines()).isEmpty();
    assertThat(TestService.run(stranger, "FROM pg_class WHERE relnamespace = 2200").lines())
        .isEmpty();
    assertThat(TestService.run(stranger, "SELECT 1 WHERE to_regclass('flows') > 0").lines())
        .isEmpty();
  }

  private static void assertRefused(String sql, ErrorCode code) {
    assertThat(SERVICE.failure(sql).code()).as(sql).isEqualTo(code);
  }
}
