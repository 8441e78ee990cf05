package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands, parameters, notices and error messages. */
class SessionTest {
  private static final TestService SERVICE = new TestService();

  private final SqlSession session = SERVICE.session();

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @Test
  void splitsScriptsOutsideStringsAndComments() {
    assertThat(
            session.split(
                "SELECT ';', \"a;\" /* ; /* ; */ */ ;; -- ;\n SELECT $x$;$x$, E'\\';', $1;-- end"))
        .containsExactly("SELECT ';', \"a;\"", "SELECT $x$;$x$, E'\\';', $1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SET extra_float_digits = 3|SET",
        "SET application_name TO 'PostgreSQL JDBC Driver';|SET",
        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL READ COMMITTED|SET",
        "set DateStyle = ISO, MDY|SET",
        "SET NAMES 'utf-8'|SET",
        "BEGIN READ ONLY|BEGIN",
        "END|COMMIT",
        "ROLLBACK|ROLLBACK",
        "RESET ALL|RESET",
        "DISCARD ALL|DISCARD ALL"
      })
  void acknowledgesWhatDriversSend(String command, String tag) {
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (Result result = session.execute(command, List.of(), lifecycle)) {
      assertThat(result.command()).isEqualTo(tag);
      assertThat(result.columns()).isEmpty();
    }
    assertThat(lifecycle.state()).isEqualTo(QueryLifecycle.State.COMPLETED);
  }

  @Test
  void showsVariablesAndDatasets() {
    assertThat(lines("SHOW TABLES")).containsExactly("flows", "logs", "threats");
    assertThat(lines("SHOW threats")).isEqualTo(lines("DESCRIBE threats")).hasSize(4);
    assertThat(lines("SHOW TRANSACTION ISOLATION LEVEL")).containsExactly("read committed");
    lines("SET hd_pushdown = false");
    assertThat(lines("SHOW ALL")).contains("hd_pushdown | off");
    lines("DISCARD ALL");
    assertThat(lines("SHOW hd_pushdown")).containsExactly("on");
  }

  @ParameterizedTest
  @CsvSource({
    "-3.5,20:30:00-03:30",
    "'''asia/tokyo''', 09:00:00+09",
    "-3, 21:00:00-03",
    "'''GMT-05:30''', 05:30:00+05:30",
    "DEFAULT, 00:00:00+00"
  })
  void aZoneHoldsForItsSessionAlone(String zone, String shown) {
    String sql = "SELECT to_timestamp(0)::VARCHAR";
    lines("SET TIME ZONE " + zone);
    assertThat(lines(sql).getFirst()).endsWith(shown);
    assertThat(SERVICE.run(sql).lines()).containsExactly("1970-01-01 00:00:00+00");
  }

  @Test
  void summariesCanBeSwitchedOff() {
    lines("SELECT count(*) FROM flows");
    assertThat(SERVICE.proxy.lastContext.useSummaries()).isTrue();
    lines("SET hd_summaries = off");
    lines("SELECT count(*) FROM flows");
    assertThat(SERVICE.proxy.lastContext.useSummaries()).isFalse();
  }

  @Test
  void explainReadsNoRows() {
    assertThat(
            lines(
                "EXPLAIN SELECT 1 // (port - port) FROM flows WHERE timestamp < '2026-03-28"
                    + " 23:00:00'"))
        .contains("    removed by the window: 22")
        .noneMatch(line -> line.contains("scanned"));
  }

  @Test
  void parametersArePushedDownLikeLiterals() {
    String sql =
        "SELECT id FROM flows WHERE port = $1 AND src >= $2 AND timestamp > $3 AND bytes > $4 AND"
            + " proto = ANY($5) LIMIT $6";
    Parameter[] parameters = {
      new Parameter(SqlType.of(Name.INTEGER), "22"),
      new Parameter(SqlType.of(Name.TEXT), "1.0.0.0"),
      new Parameter(SqlType.of(Name.TIMESTAMPTZ), "2026-03-29 01:00:00+01"),
      new Parameter(SqlType.of(Name.DECIMAL), "0.5"),
      new Parameter(SqlType.listOf(SqlType.of(Name.INTEGER)), "{1,6,17}"),
      new Parameter(null, "5")
    };
    assertThat(SERVICE.run(sql, parameters).lines()).containsExactly("700");
    assertThat(SERVICE.run("EXPLAIN " + sql, parameters).lines())
        .contains("Answered by the scan alone", "  Limit: 5");
  }

  @Test
  void parametersKeepTheirValuesAndNames() {
    Answer answer =
        SERVICE.run(
            "SELECT $1, $2, $3",
            new Parameter(SqlType.of(Name.BYTES), "\\x00ff"),
            new Parameter(null, null),
            new Parameter(SqlType.of(Name.BOOLEAN), "t"));
    assertThat(answer.names()).containsExactly("$1", "$2", "$3");
    assertThat(answer.lines()).containsExactly("00ff | NULL | true");
  }

  @Test
  void describesParametersAndColumns() {
    SqlSession.Description description =
        session.describe(
            "SELECT src, $3, $4 FROM flows WHERE port = $1 AND dst = $2",
            Arrays.asList(null, null, SqlType.of(Name.DOUBLE)));
    assertThat(description.parameters())
        .extracting(SqlType::name)
        .containsExactly(Name.INTEGER, Name.ADDRESS, Name.DOUBLE, Name.TEXT);
    assertThat(description.columns())
        .extracting(column -> column.type().name())
        .containsExactly(Name.ADDRESS, Name.DOUBLE, Name.TEXT);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT timestamp / 60 * 60 AS m, count(*) FROM flows GROUP BY m|1",
        "SELECT timestamp / 60, count(*) FROM flows GROUP BY ALL|1",
        "SELECT floor(timestamp / 60), sum(bytes) / 60 FROM flows GROUP BY 1|0"
      })
  void noticesAFractionalKey(String sql, int notices) {
    try (Result result = session.execute(sql, List.of(), new QueryLifecycle())) {
      assertThat(result.notices())
          .filteredOn(notice -> notice.contains("fraction"))
          .hasSize(notices);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELEC 1|INVALID_STATEMENT|near \"SELEC\"",
        "SELECT 'open|INVALID_STATEMENT|unterminated",
        "SELECT 1; SELECT 2|INVALID_STATEMENT|one statement",
        "SELECT $1|INVALID_STATEMENT|no value for $1",
        "SELECT * FROM flow|UNKNOWN_DATASET|no dataset \"flow\"",
        "SELECT packet, sum(bytes) FROM flows GROUP BY port|INVALID_STATEMENT|\"packets\"",
        "SELECT proto, sum(bytes) FROM flows GROUP BY port|INVALID_STATEMENT|must appear in the"
            + " GROUP BY",
        "SELECT sum(bytes) + nothing FROM flows|INVALID_STATEMENT|nothing",
        "SELECT id FROM flows JOIN threats ON true WHERE port = 22|INVALID_STATEMENT|Ambiguous",
        "SELECT sum(port) FROM flows f JOIN threats t ON f.id ="
            + " t.added|INVALID_STATEMENT|Ambiguous",
        "SELECT networ(src) FROM flows|INVALID_STATEMENT|network",
        "SELECT network(src) FROM flows|INVALID_STATEMENT|network",
        "SELECT id FROM flows WHERE src = '10.0.0'|EVALUATION_FAILED|\"10.0.0\" is not an IP"
            + " address",
        "SELECT id FROM flows WHERE in_network(src, '10.0.0.0/33')|EVALUATION_FAILED|is not a"
            + " network",
        "SELECT network(src, 129) FROM flows|EVALUATION_FAILED|between 0 and 128",
        "SELECT dst::BIGINT FROM flows|EVALUATION_FAILED|does not fit BIGINT",
        "SELECT id FROM flows WHERE port = '10.0.0.1'|EVALUATION_FAILED|10.0.0.1",
        "SELECT id FROM flows WHERE timestamp > '2026-02-30'|EVALUATION_FAILED|2026-02-30",
        "SELECT sum(proto * 10000) FROM flows|EVALUATION_FAILED|Overflow",
        "SELECT sum(bytes) // count(tag) FROM flows GROUP BY tag|EVALUATION_FAILED|count(tag)",
        "SET TIME ZONE 'Mars/Olympus'|INVALID_STATEMENT|no time zone",
        "SET client_encoding = 'LATIN1'|INVALID_STATEMENT|UTF8"
      })
  void errorsNameTheirCauseInTheUsersWords(String sql, ErrorCode code, String cause) {
    HdException failure = SERVICE.failure(sql);
    assertThat(failure).hasMessageContaining(cause);
    assertThat(failure.getMessage()).doesNotContain("hd_", "__hd", "LINE ");
    assertThat(failure.code()).isEqualTo(code);
    assertThat(SERVICE.proxy.open).isEmpty();
  }

  @Test
  void statementsOfOneShapeKeepTheirOwnLiterals() {
    String sql =
        "SELECT -%1$d, %1$d.5, '%2$s', DATE '2020-01-0%1$d', CAST(1 AS DECIMAL(9, %1$d)), {'%2$s':"
            + " 1} FROM range(9) USING SAMPLE %1$d ROWS";
    assertThat(lines(sql.formatted(1, "a")))
        .containsExactly("-1 | 1.5 | a | 2020-01-01 | 1.0 | {\"a\":1}");
    assertThat(lines(sql.formatted(2, "b''")))
        .hasSize(2)
        .containsOnly("-2 | 2.5 | b' | 2020-01-02 | 1.00 | {\"b'\":1}");
    assertThat(lines("SELECT -1, DATE '2020-01-01', 'é', 3"))
        .containsExactly("-1 | 2020-01-01 | é | 3");
    assertThat(lines("SELECT -2, DATE '2020-01-02', '', 4"))
        .containsExactly("-2 | 2020-01-02 |  | 4");
    assertThat(lines("SELECT -3, DATE '2020-01-03', 'x', 5"))
        .containsExactly("-3 | 2020-01-03 | x | 5");
    assertThat(lines("SELECT tag, tag * 0 FROM flows GROUP BY 1, 1")).hasSize(3);
    assertThat(lines("SELECT tag, tag * 0 FROM flows GROUP BY 2, 1")).hasSize(3);
  }

  private List<String> lines(String sql) {
    return TestService.run(session, sql).lines();
  }
}
