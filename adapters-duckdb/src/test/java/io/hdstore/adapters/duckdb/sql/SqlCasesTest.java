package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each case with pushdown, without it, and in plain DuckDB. A case is a paragraph of a file:
 * its name in a comment, then any of these lines, then its statement.
 *
 * <pre>
 * --+ text that EXPLAIN ANALYZE shows     --= the statement for plain DuckDB, if it differs
 * --- text that it does not show          --@ the time zone
 * </pre>
 */
class SqlCasesTest {
  private static final TestService SERVICE = new TestService();
  private static final Pattern ORDERED = Pattern.compile("(?s).*ORDER BY([^()]|\\([^()]*\\))*");

  record Case(String file, List<String> lines) {
    List<String> marked(String mark) {
      return lines.stream()
          .filter(line -> line.startsWith(mark + " "))
          .map(line -> line.substring(mark.length() + 1))
          .toList();
    }

    String sql() {
      return lines.stream()
          .filter(line -> !line.startsWith("--"))
          .collect(Collectors.joining("\n"));
    }

    @Override
    public String toString() {
      return file + ": " + marked("--").getFirst();
    }
  }

  static Stream<Case> cases() {
    return Stream.of("faults", "addresses", "times", "pushdown", "dialect", "types")
        .flatMap(
            file ->
                Stream.of(PlainDuckDb.resource(file + ".sql").split("\n\n", -1))
                    .map(paragraph -> new Case(file, paragraph.lines().toList())));
  }

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void answersAsPlainDuckDbDoes(Case test) throws SQLException {
    String zone = test.marked("--@").stream().findFirst().orElse("UTC");
    Optional<String> otherSql = test.marked("--=").stream().findFirst();
    Answer expected = PlainDuckDb.INSTANCE.query(otherSql.orElse(test.sql()), zone);
    Identity user = test.file().equals("types") ? MemoryProxy.TYPIST : Identity.LOCAL;
    SqlSession pushing = SERVICE.session(user, "SET TIME ZONE '" + zone + "'");
    Answer pushed = TestService.run(pushing, test.sql());
    Answer unpushed =
        TestService.run(
            SERVICE.session(user, "SET TIME ZONE '" + zone + "'", "SET hd_pushdown = off"),
            test.sql());

    Function<Answer, List<String>> rows =
        ORDERED.matcher(test.sql()).matches() ? Answer::lines : Answer::sortedLines;
    assertThat(rows.apply(unpushed))
        .as("%s, without pushdown", test)
        .isEqualTo(rows.apply(expected));
    assertThat(rows.apply(pushed)).as("%s, with pushdown", test).isEqualTo(rows.apply(expected));
    for (Answer other : otherSql.isEmpty() ? List.of(unpushed, expected) : List.of(unpushed)) {
      assertThat(pushed.names()).as("%s", test).isEqualTo(other.names());
      assertThat(pushed.types()).as("%s", test).isEqualTo(other.types());
    }
    assertThat(pushing.describe(test.sql(), List.of()).columns())
        .as("%s", test)
        .extracting(ResultColumn::name)
        .isEqualTo(pushed.names());

    String plan =
        String.join("\n", TestService.run(pushing, "EXPLAIN ANALYZE " + test.sql()).lines());
    test.marked("--+").forEach(text -> assertThat(plan).as("%s", test).contains(text));
    test.marked("---").forEach(text -> assertThat(plan).as("%s", test).doesNotContain(text));
    assertThat(SERVICE.proxy.open).as("%s leaves nothing open", test).isEmpty();
  }
}
