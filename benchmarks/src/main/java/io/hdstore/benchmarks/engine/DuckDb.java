package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.SqlFile;
import io.hdstore.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBResultSet;

/** DuckDB inside this process, with its own tables in one file and default settings. */
public final class DuckDb implements Engine {
  private static final long ARROW_BATCH_ROWS = 65_536;

  @Override
  public String name() {
    return DUCKDB;
  }

  @Override
  public Instance start(Workload workload, Path data) throws SQLException {
    Connection connection =
        DriverManager.getConnection(
            "jdbc:duckdb:" + data.resolve("data.duckdb") + ";autoinstall_known_extensions=false");
    Database database =
        new Database(connection.unwrap(DuckDBConnection.class), workload.dataset().id(), workload);
    database.execute(
        "CREATE TABLE IF NOT EXISTS %s AS FROM %s LIMIT 0"
            .formatted(
                database.table(),
                workload
                    .conversion(DUCKDB, workload.parquet())
                    .map(select -> "(" + select + ")")
                    .orElse(SqlFile.quoted(workload.parquet()))));
    return database;
  }

  private record Database(DuckDBConnection connection, String table, Workload workload)
      implements ArrowInstance {
    @Override
    public Connection connect() throws SQLException {
      return connection.duplicate();
    }

    @Override
    public void load(Path file) throws SQLException {
      append(file);
      execute("CHECKPOINT");
    }

    @Override
    public void append(Path file) throws SQLException {
      execute(
          workload
              .conversion(DUCKDB, file)
              .map(select -> "INSERT INTO " + table + " " + select)
              .orElse("COPY " + table + " FROM " + SqlFile.quoted(file)));
    }

    @Override
    public ArrowReader export(String sql, BufferAllocator allocator) throws SQLException {
      // The reader needs its statement, which is closed with the connection.
      DuckDBResultSet result = (DuckDBResultSet) connection.createStatement().executeQuery(sql);
      return (ArrowReader) result.arrowExportStream(allocator, ARROW_BATCH_ROWS);
    }

    @Override
    public void close() throws SQLException {
      connection.close();
    }

    private void execute(String sql) throws SQLException {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      }
    }
  }
}
