package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A database under test. */
public interface Engine {
  String HDSTORE = "hdstore";
  String DUCKDB = "DuckDB";
  String QUESTDB = "QuestDB";

  String name();

  /** Starts on a data folder inside the workload's folder, and returns once it answers. */
  Instance start(Workload workload, Path data) throws Exception;

  /** A running engine with one dataset. Closing it stops it cleanly. */
  interface Instance extends AutoCloseable {
    Connection connect() throws SQLException;

    /** Loads a file as a user would load a large one, and returns once it is durable. */
    void load(Path file) throws Exception;

    /** Adds a small Parquet file as a running program would, and returns once it is durable. */
    void append(Path file) throws Exception;

    @Override
    void close() throws IOException, SQLException;
  }

  /** An instance that can also answer in Arrow's format. */
  interface ArrowInstance extends Instance {
    ArrowReader export(String sql, BufferAllocator allocator) throws Exception;
  }

  /** An instance that also speaks Flight SQL. */
  interface FlightInstance extends ArrowInstance {
    FlightSqlClient flight(BufferAllocator allocator);

    Connection connectByFlight() throws SQLException;
  }

  /** An instance that also has doors on an HTTP port. */
  interface HttpInstance extends FlightInstance {
    URI url();
  }
}
