package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Agreement;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.QueryTimer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.util.AutoCloseables;

/** The searches as prepared statements against the same with literals, through each JDBC driver. */
final class PreparedSearches {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\w+}");

  /** A statement with a parameter for each number that was filled into its query. */
  private record Bound(String text, List<Long> values) {}

  private PreparedSearches() {}

  static void run(Setup setup) throws Exception {
    List<Query> queries = setup.queries(Query.FLOWS, Query.Kind.SEARCH);
    for (Engine hdstore : queries.isEmpty() ? List.<Engine>of() : setup.among(Engine.HDSTORE)) {
      Store store = setup.flowStore(hdstore);
      List<Question> questions = store.questions(queries);
      Table table = new Table("Door", "Query", "Literal ms", "Prepared ms");
      try (Engine.FlightInstance server = (Engine.FlightInstance) store.start();
          Connection postgres = server.connect();
          Connection flight = server.connectByFlight()) {
        for (var door :
            List.of(Map.entry("PostgreSQL", postgres), Map.entry("Flight SQL", flight))) {
          Map<String, PreparedStatement> statements = new HashMap<>();
          Question.Client prepared = prepared(door.getValue(), questions, statements);
          // Both ways are warm before either is measured.
          setup.timer().warmUp(questions, prepared);
          Question.Client literal = Question.Client.of(door.getValue());
          setup.timer().warmUp(questions, literal);
          for (Question question : questions) {
            Samples literalMillis = new Samples();
            Samples preparedMillis = new Samples();
            Agreement agreement = setup.timer().agreement();
            // In turn, so that whatever else the machine does falls on both.
            for (int variant = 0; variant < QueryTimer.MAX_RUNS; variant += 2) {
              literalMillis.add(question.ask(literal, variant, agreement));
              preparedMillis.add(question.ask(prepared, variant + 1, agreement));
            }
            table.add(
                door.getKey(),
                question.query().name(),
                Table.number(literalMillis.median()),
                Table.number(preparedMillis.median()));
          }
          AutoCloseables.close(statements.values());
        }
      }
      setup
          .report()
          .section(
              "Prepared searches",
              "Each is prepared once, and run with other values each time.",
              table);
    }
  }

  /** It adds its statements to the map, for the caller to close. */
  private static Question.Client prepared(
      Connection connection, List<Question> questions, Map<String, PreparedStatement> statements)
      throws SQLException {
    Map<String, Bound> bound = new HashMap<>();
    for (Question question : questions) {
      for (String sql : question.statements()) {
        Bound each = bind(question.query().textFor(question.engine()), sql);
        bound.put(sql, each);
        if (!statements.containsKey(each.text())) {
          statements.put(each.text(), connection.prepareStatement(each.text()));
        }
      }
    }
    return (sql, ordered) -> {
      Bound each = Objects.requireNonNull(bound.get(sql));
      PreparedStatement statement = Objects.requireNonNull(statements.get(each.text()));
      for (int i = 0; i < each.values().size(); i++) {
        statement.setLong(i + 1, each.values().get(i));
      }
      try (ResultSet result = statement.executeQuery()) {
        return Answer.read(result, ordered);
      }
    };
  }

  /** The cast makes every driver send a plain integer, whatever it is compared with. */
  private static Bound bind(String template, String sql) {
    String[] fixed = PLACEHOLDER.split(template, -1);
    Matcher filled =
        Pattern.compile(
                Stream.of(fixed).map(Pattern::quote).collect(Collectors.joining("([0-9, ]+)")))
            .matcher(sql);
    if (!filled.matches()) {
      throw new IllegalStateException("A search has a literal that is not a number: " + sql);
    }
    StringBuilder text = new StringBuilder(fixed[0]);
    List<Long> values = new ArrayList<>();
    for (int i = 1; i < fixed.length; i++) {
      List<Long> numbers = Stream.of(filled.group(i).split(", ")).map(Long::valueOf).toList();
      values.addAll(numbers);
      text.append(String.join(", ", Collections.nCopies(numbers.size(), "?::BIGINT")))
          .append(fixed[i]);
    }
    return new Bound(text.toString(), values);
  }
}
