package io.hdstore.benchmarks.soak;

import java.sql.SQLException;

/** A real client's connection to one door. */
interface Session extends AutoCloseable {
  /** Runs a statement whose answer is one number. */
  long ask(String sql) throws Exception;

  /** Begins a statement, whose result waits until it is read. */
  Result begin(String sql) throws Exception;

  @Override
  void close() throws SQLException;

  interface Result {
    /** Takes some more rows, and gives their number, or -1 at the end. */
    int read() throws Exception;

    /** Asks the server to stop the statement, in the door's own way. */
    void cancel() throws Exception;
  }
}
