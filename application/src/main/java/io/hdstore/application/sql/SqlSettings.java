package io.hdstore.application.sql;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What an operator can choose about SQL.
 *
 * @param timeout how long a statement may take, with the time that its caller takes to read it
 * @param memoryBudget the bytes that the engine, and each scan, may hold for one statement
 * @param pushdown whether a new session lets scans filter, aggregate and sort
 * @param summaries whether a new session lets aggregates use summaries
 * @param tempDirectory where the engine spills; with none, a statement fails at its budget
 * @param lookback how far back a statement with no condition on time reads; zero for all the way
 * @param maxRows the most rows in an answer; 0 for any number
 * @param weight a query's share of a busy storage node's time
 */
public record SqlSettings(
    Duration timeout,
    long memoryBudget,
    boolean pushdown,
    boolean summaries,
    @Nullable Path tempDirectory,
    Duration lookback,
    long maxRows,
    int weight) {

  public static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  /** Every notice about the cap on rows names this. */
  public static final String MAX_ROWS_SETTING = "HD_SQL_MAX_ROWS";

  /** With no look-back and no cap on rows. */
  public SqlSettings(
      Duration timeout,
      long memoryBudget,
      boolean pushdown,
      boolean summaries,
      @Nullable Path tempDirectory) {
    this(timeout, memoryBudget, pushdown, summaries, tempDirectory, Duration.ZERO, 0, 1);
  }

  /** Five minutes, a quarter of the heap, and everything switched on. */
  public static SqlSettings defaults(@Nullable Path tempDirectory) {
    return new SqlSettings(
        DEFAULT_TIMEOUT, Runtime.getRuntime().maxMemory() / 4, true, true, tempDirectory);
  }
}
