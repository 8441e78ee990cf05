package io.hdstore.adapters.duckdb.generator;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Writes a query's rows as Parquet. It has no sandbox, so it is only for SQL of our own. */
public final class ParquetGenerator {
  private ParquetGenerator() {}

  /**
   * @param macros the statements that define what the query uses
   * @param lifecycle its end stops the work
   */
  public static void write(String macros, String query, Path file, QueryLifecycle lifecycle) {
    try (Connection generator = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = generator.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false; SET temp_directory = ''");
      statement.execute(macros);
      lifecycle.onEnd(() -> cancel(statement));
      lifecycle.checkRunning();
      statement.execute(
          "COPY (" + query + ") TO " + Quote.string(file.toString()) + " (FORMAT parquet)");
    } catch (SQLException e) {
      throw new HdException(
          ErrorCode.STORAGE_FAILED, "Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static void cancel(Statement statement) {
    try {
      statement.cancel();
    } catch (SQLException finished) {
      // The statement is closed, so there is nothing left to cancel.
    }
  }
}
