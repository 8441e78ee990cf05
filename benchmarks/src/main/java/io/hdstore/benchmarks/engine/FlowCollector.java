package io.hdstore.benchmarks.engine;

import java.time.Duration;

/** A running collector of NetFlow, on loopback. Closing it stops it cleanly. */
public interface FlowCollector extends AutoCloseable {
  int port();

  /** The processor time that it has used so far. */
  Duration cpu();

  /** How many flows it has stored. It may have to stop to tell. */
  long storedFlows() throws Exception;

  @Override
  void close();
}
