package io.hdstore.benchmarks.measure;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * A query as one engine gets it.
 *
 * @param subject names the data and the way of reading; answers about one subject must agree
 * @param statements one for each variant
 */
public record Question(String subject, String engine, Query query, List<String> statements) {
  /** Runs a statement and reads its whole result. */
  public interface Client {
    Answer ask(String sql, boolean ordered) throws Exception;

    static Client of(Connection connection) {
      return (sql, ordered) -> {
        try (Statement statement = connection.createStatement();
            ResultSet result = statement.executeQuery(sql)) {
          return Answer.read(result, ordered);
        } catch (SQLException e) {
          throw new SQLException("Cannot run " + sql + "\n" + e.getMessage(), e);
        }
      };
    }
  }

  /** Draws the literals now, so that this never competes with a running engine. */
  public static List<Question> about(Workload workload, List<Query> queries, Engine engine) {
    return queries.stream()
        .map(
            query ->
                new Question(
                    workload.dataset().name(),
                    engine.name(),
                    query,
                    workload.statements(query, engine.name())))
        .toList();
  }

  public Question withSubject(String newSubject) {
    return new Question(newSubject, engine, query, statements);
  }

  /** Asks one variant, has its answer checked, and returns the milliseconds that it took. */
  public double ask(Client client, int variant, Agreement agreement) throws Exception {
    String sql = statements.get(variant);
    long start = System.nanoTime();
    Answer answer = client.ask(sql, query.kind() != Query.Kind.EXPORT);
    double millis = (System.nanoTime() - start) / 1e6;
    agreement.check(query.name() + " " + variant + " on " + subject, engine, sql, answer);
    return millis;
  }
}
