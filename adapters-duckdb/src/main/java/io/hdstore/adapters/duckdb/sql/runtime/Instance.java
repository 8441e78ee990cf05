package io.hdstore.adapters.duckdb.sql.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One in-memory DuckDB, which serves one statement at a time. DuckDB's memory limit and its
 * functions belong to an instance, so this is what gives each statement a budget of its own and
 * keeps it from the scans of the others.
 */
final class Instance implements AutoCloseable {
  static final int THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
  private static final int MAX_EXPRESSION_DEPTH = 500;

  /** For the disabled optimizer, see {@code Workarounds}. */
  private static final String SETUP =
      """
      CREATE MACRO in_network(ip, net) AS hd_in_network(CAST(ip AS INET), CAST(net AS VARCHAR));
      CREATE MACRO network(ip, bits) AS
          hd_network(CAST(ip AS INET), least(CAST(bits AS BIGINT), 32), CAST(bits AS BIGINT)),
        (ip, bits4, bits6) AS
          hd_network(CAST(ip AS INET), CAST(bits4 AS BIGINT), CAST(bits6 AS BIGINT));
      SET GLOBAL TimeZone = 'UTC';
      SET GLOBAL Calendar = 'gregorian';
      SET disabled_optimizers = 'common_subexpressions';
      SET allowed_configs = ['TimeZone'];
      SET enable_external_access = false;
      SET lock_configuration = true;
      """;

  private static final String LETTERS =
      IntStream.rangeClosed(',', 'z')
          .mapToObj(Character::toString)
          .collect(
              Collectors.joining(
                  "', '", "CREATE TYPE " + SqlText.LETTER_TYPE + " AS ENUM ('', '", "')"));

  private final long budget;
  private final long database;
  private final FeedFunction feedFunction = new FeedFunction();
  private final Connection utility;
  private volatile boolean interrupted;
  private final Map<String, Prepared> textFunctions = new HashMap<>();

  /**
   * @param lender calls the functions of {@link Loans}
   */
  Instance(long memoryBudget, @Nullable Path spillDirectory, Function<Rows, Column> lender) {
    budget = memoryBudget;
    database =
        open(
            Map.of(
                "memory_limit", memoryBudget + "B",
                "temp_directory", spillDirectory == null ? "" : spillDirectory.toString(),
                "threads", Integer.toString(THREADS),
                "async_threads", "0",
                "pin_threads", "off",
                "max_expression_depth", Integer.toString(MAX_EXPRESSION_DEPTH),
                "autoinstall_known_extensions", "false",
                "autoload_known_extensions", "false",
                "allow_persistent_secrets", "false"));
    utility = connect();
    try {
      AddressFunctions.register(utility.pointer());
      NetworkFunctions.register(utility.pointer(), this::checkRunning);
      FlagFunctions.register(utility);
      SketchFunctions.register(utility);
      QuantileFunctions.register(utility);
      BucketFunctions.register(utility);
      ToCharFunction.register(utility);
      ChessFunctions.register(utility.pointer());
      CodeFunction.register(utility.pointer());
      feedFunction.register(utility.pointer());
      Loans.register(utility.pointer(), lender);
      utility.run(LETTERS);
      utility.run(SETUP);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  Connection connect() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment pointer = arena.allocate(JAVA_LONG);
      CApi.CONNECT.require(database, pointer.address());
      return new Connection(pointer.get(JAVA_LONG, 0));
    }
  }

  void setInterrupted(boolean interrupted) {
    this.interrupted = interrupted;
  }

  private void checkRunning() {
    if (interrupted) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "The query has ended");
    }
  }

  long budget() {
    return budget;
  }

  FeedFunction feedFunction() {
    return feedFunction;
  }

  /** The memory that counts toward its limit. Another thread may ask while a cursor runs. */
  long heldBytes() {
    return Long.parseLong(
        apply("SELECT $1::VARCHAR || sum(memory_usage_bytes) FROM duckdb_memory()", ""));
  }

  /** Runs a query of ours that takes one string and gives one. */
  String apply(String query, String argument) {
    return textFunctions.computeIfAbsent(query, utility::prepare).applyTo(argument);
  }

  @Override
  public void close() {
    textFunctions.values().forEach(Prepared::close);
    utility.close();
    CApi.CLOSE.release(database);
  }

  private static long open(Map<String, String> options) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment config = arena.allocate(JAVA_LONG);
      MemorySegment database = arena.allocate(JAVA_LONG);
      MemorySegment error = arena.allocate(JAVA_LONG);
      CApi.CREATE_CONFIG.require(config.address());
      options.forEach(
          (name, value) ->
              CApi.SET_CONFIG.require(
                  config.get(JAVA_LONG, 0),
                  arena.allocateFrom(name).address(),
                  arena.allocateFrom(value).address()));
      long status =
          CApi.OPEN_EXT.call(0, database.address(), config.get(JAVA_LONG, 0), error.address());
      CApi.DESTROY_CONFIG.call(config.address());
      if (status != 0) {
        String message = NativeLibrary.string(error.get(JAVA_LONG, 0));
        CApi.FREE.call(error.get(JAVA_LONG, 0));
        throw new HdException(ErrorCode.INTERNAL_ERROR, "Cannot start DuckDB: " + message);
      }
      return database.get(JAVA_LONG, 0);
    }
  }
}
