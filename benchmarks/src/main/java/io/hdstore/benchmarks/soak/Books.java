package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.OpenServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds one dataset to its {@link Account}. */
record Books(OpenServer server, String dataset, String field, Account account) {
  /** Returns how many records the dataset holds. */
  long audit(Crowd crowd) throws SQLException {
    Map<Long, Account.Sum> owed = account.owed();
    Map<Long, Account.Sum> stored = new TreeMap<>();
    long began = Instant.now().getEpochSecond();
    try (Connection connection = server.service().connect();
        Statement statement = connection.createStatement();
        ResultSet rows =
            statement.executeQuery(
                "SELECT timestamp, count(*), sum(%s) FROM %s GROUP BY 1"
                    .formatted(field, dataset))) {
      while (rows.next()) {
        stored.put(rows.getLong(1), new Account.Sum(rows.getLong(2), rows.getLong(3)));
      }
    }
    account
        .audit(owed, stored, began, Instant.now().getEpochSecond())
        .forEach(fault -> crowd.fault(dataset + ": " + fault));
    return Account.records(stored);
  }

  /** Call it once nothing more arrives. */
  List<String> close(Crowd crowd, long dropped) throws SQLException {
    long kept = audit(crowd);
    long sent = account.sentRecords();
    long seen = account.seenRecords();
    if (seen + dropped != sent || kept == seen) {
      crowd.fault(
          "%s: of %d records, %d were stored, %d dropped and %d expired"
              .formatted(dataset, sent, seen, dropped, seen - kept));
    }
    return Stream.concat(
            Stream.of(dataset),
            Stream.of(sent, seen, dropped, seen - kept, kept).map("%,d"::formatted))
        .toList();
  }
}
