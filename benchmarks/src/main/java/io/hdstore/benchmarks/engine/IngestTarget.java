package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.HeldRows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** A running engine that takes rows over the network from its own Java client. */
public interface IngestTarget extends AutoCloseable {
  /** Makes an empty table for the flows. */
  void create(String table) throws SQLException;

  /**
   * Sends batches as one sender, and returns once the engine has acknowledged all of them.
   *
   * @param next the first row that no sender has taken
   */
  void send(String table, HeldRows rows, int batchRows, AtomicLong next);

  Connection connect() throws SQLException;

  /** The processor time that the server has used. */
  Duration cpu();

  @Override
  void close() throws IOException, SQLException;
}
