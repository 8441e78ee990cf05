package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Seeded random expressions must have DuckDB's values, types and failures wherever they run. */
class RandomExpressionsTest {
  private static final int STATEMENTS = Integer.getInteger("statements", 400);

  private final Random random = new Random(Long.getLong("seed", 7));
  private boolean logs;

  /** Whether numbers are those of a group, and no longer of a row. */
  private boolean ofGroups;

  @Test
  void agreeWithPlainDuckDb() {
    int direct = 0;
    List<String> differences = new ArrayList<>();
    try (TestService service = new TestService()) {
      SqlSession session = service.session();
      for (int i = 0; i < STATEMENTS; i++) {
        String sql = statement();
        Answer expected = plain(sql);
        Answer pushed = ours(session, sql);
        // Which rows an overflow is met in depends on the order of conditions, even in DuckDB.
        boolean comparable =
            (expected != null && pushed != null) || !sql.matches(".*(WHERE|HAVING).*");
        if (comparable && !summary(pushed).equals(summary(expected))) {
          differences.add(sql + "\n  gave " + summary(pushed) + "\n  and not " + summary(expected));
        }
        if (pushed != null
            && TestService.run(session, "EXPLAIN " + sql).lines().getFirst().contains("alone")) {
          direct++;
        }
      }
    }
    assertThat(differences).isEmpty();
    assertThat(direct).as("statements that were pushed down whole").isGreaterThan(STATEMENTS / 4);
  }

  private static String summary(Answer answer) {
    return answer == null
        ? "an error"
        : answer.names() + " " + answer.types() + " " + answer.sortedLines();
  }

  private static Answer plain(String sql) {
    try {
      return PlainDuckDb.INSTANCE.query(sql, "UTC");
    } catch (SQLException failure) {
      return null;
    }
  }

  private static Answer ours(SqlSession session, String sql) {
    try {
      return TestService.run(session, sql);
    } catch (HdException failure) {
      assertThat(failure.code())
          .as("%s: %s", sql, failure)
          .isIn(ErrorCode.EVALUATION_FAILED, ErrorCode.INVALID_STATEMENT);
      return null;
    }
  }

  private String statement() {
    logs = random.nextBoolean();
    String table = random.nextInt(4) == 0 ? union() : logs ? "logs" : "flows";
    return switch (random.nextInt(6)) {
      case 4 ->
          "SELECT id, %s FROM %s WHERE %s ORDER BY 2 %s, 1 LIMIT 9"
              .formatted(number(0), table, condition(0), pick("DESC", "NULLS FIRST"));
      case 3 -> having(table);
      case 0 -> "SELECT count(*), sum(id) FROM " + table + " WHERE " + condition(2);
      case 1 -> "SELECT " + condition(2) + ", count(*) FROM " + table + " GROUP BY 1";
      case 2 -> "SELECT " + number(2) + ", count(*) FROM " + table + " GROUP BY ALL";
      default -> "SELECT " + pick("min", "max", "count") + "(" + number(2) + ") FROM " + table;
    };
  }

  /** Its second branch has other fields, constants and nulls in the places of the first's. */
  private String union() {
    List<String> others =
        logs
            ? List.of(
                pick("status", "id", "absent", "5"),
                pick("id", "NULL", "status + 1", "(-3)"),
                pick("odd", "took", "2.5e0", "NULL"),
                pick("took", "odd", "took * 2"),
                pick("ratio", "NULL"),
                pick("big", "id::HUGEINT", "big", "signed"),
                pick("signed", "id::BIGINT", "7::BIGINT"))
            : List.of(
                pick("id", "asn"),
                pick("timestamp", "packets", "timestamp // 60"),
                pick("port", "80", "NULL", "port % 7"),
                pick("tag", "proto", "NULL"),
                pick("bytes", "bytes * 8", "NULL"),
                pick("asn", "packets", "-packets"),
                pick("proto", "tag", "tag", "port"));
    return (logs
            ? "(SELECT id, status, took, odd, ratio, big, signed FROM logs UNION ALL SELECT %s FROM"
                + " logs%s)"
            : "(SELECT id, timestamp, port, proto, bytes, packets, tag FROM flows UNION ALL SELECT"
                + " %s FROM flows%s)")
        .formatted(String.join(", ", others), pick("", " WHERE " + condition(0)));
  }

  private String having(String table) {
    ofGroups = true;
    String measure = number(0);
    String scaled = pick(number(0), "m") + pick(" * ", " / ", " // ") + literal();
    String test = pick(condition(1), condition(0), scaled + pick(" > ", " >= ") + literal());
    ofGroups = false;
    return "SELECT id %% %s, %s AS m FROM %s GROUP BY 1 HAVING %s%s"
        .formatted(pick("7", "300"), measure, table, test, pick("", " ORDER BY m DESC, 1 LIMIT 4"));
  }

  private String condition(int depth) {
    String operand = number(depth - 1);
    return "("
        + switch (random.nextInt(depth == 0 ? 5 : 9)) {
          case 0, 1 ->
              operand
                  + pick(" = ", " <> ", " < ", " <= ", " > ", " >= ", " IS DISTINCT FROM ")
                  + literal();
          case 2 -> operand + pick(" IN (", " NOT IN (") + literal() + ", " + literal() + ")";
          case 3 -> operand + " BETWEEN " + literal() + " AND " + literal();
          // Plain DuckDB is right about 128-bit columns only where their comparison filters.
          case 4 ->
              "CASE WHEN "
                  + operand
                  + pick(" = ", " < ", " >= ", " > ", " <= ")
                  + number(depth - 1)
                  + " THEN true ELSE false END";
          case 5 -> "NOT " + condition(depth - 1);
          case 6 ->
              condition(depth - 1) + pick(" IS NULL", " IS NOT TRUE", " IS FALSE", " = false");
          default -> condition(depth - 1) + pick(" AND ", " OR ") + condition(depth - 1);
        }
        + ")";
  }

  private String number(int depth) {
    if (depth <= 0 || random.nextInt(4) == 0) {
      String field =
          logs
              ? pick("id", "status", "took", "odd", "ratio", "big", "signed")
              : pick("timestamp", "port", "proto", "bytes", "packets", "tag");
      // A sum of floats depends on the order of its rows.
      String sum = field.equals("ratio") ? "count(" : "sum(";
      return ofGroups ? pick("min(", "max(", "count(", sum) + field + ")" : field;
    }
    String first = number(depth - 1);
    String second = random.nextBoolean() ? number(depth - 1) : literal();
    return switch (random.nextInt(9)) {
      case 0, 1, 2 ->
          "("
              + first
              + pick(" + ", " - ", " * ", " / ", " // ", " % ", " & ", " | ", " >> ", " << ")
              + second
              + ")";
      case 3 -> "(" + second + pick(" - ", " / ", " % ") + first + ")";
      case 4 -> pick("floor(", "ceil(", "abs(", "-(") + first + ")";
      case 5 ->
          "CAST("
              + first
              + " AS "
              + pick("SMALLINT", "INTEGER", "BIGINT", "HUGEINT", "DOUBLE")
              + ")";
      case 6 -> pick("coalesce(", "nullif(", "xor(") + first + ", " + second + ")";
      case 7 -> "(floor(" + first + " / 60) * 60)";
      default ->
          "CASE WHEN "
              + condition(depth - 1)
              + " THEN "
              + second
              + pick("", " ELSE " + first, " ELSE " + literal())
              + " END";
    };
  }

  private String literal() {
    return pick(
        "0",
        "1",
        "2",
        "7",
        "(-3)",
        "80",
        "200",
        "443",
        "40000",
        "3000000000",
        "9007199254740993",
        "0.1",
        "1.5",
        "2.5e0",
        "'7'",
        "'2.5'",
        "NULL",
        "(2 * 3)",
        "7::BIGINT",
        "1e30");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
