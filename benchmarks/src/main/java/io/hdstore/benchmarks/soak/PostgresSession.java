package io.hdstore.benchmarks.soak;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** pgjdbc. A long result comes through COPY, which fills the socket, or through a portal. */
record PostgresSession(Connection connection, boolean copies) implements Session {
  static Session open(String address, boolean copies) throws SQLException {
    return new PostgresSession(
        DriverManager.getConnection(
            "jdbc:postgresql://" + address + "/hd?sslmode=disable", "benchmark", ""),
        copies);
  }

  @Override
  public long ask(String sql) throws SQLException {
    try (var statement = connection.prepareStatement(sql);
        ResultSet rows = statement.executeQuery()) {
      rows.next();
      return rows.getLong(1);
    }
  }

  @Override
  public Result begin(String sql) throws SQLException {
    PGConnection postgres = connection.unwrap(PGConnection.class);
    Callable<Boolean> next;
    if (copies) {
      CopyOut copy = postgres.getCopyAPI().copyOut("COPY (" + sql + ") TO STDOUT");
      next = () -> copy.readFromCopy() != null;
    } else {
      connection.setAutoCommit(false);
      Statement statement = connection.createStatement();
      statement.setFetchSize(2000);
      next = statement.executeQuery(sql)::next;
    }
    return new Result() {
      @Override
      public int read() throws Exception {
        return next.call() ? 1 : -1;
      }

      @Override
      public void cancel() throws SQLException {
        postgres.cancelQuery();
      }
    };
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
