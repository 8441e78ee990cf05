package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A pool of instances, made when they are needed. Many threads may use it at once. */
public final class DuckDb implements AutoCloseable {
  private static final int MAX_BUSY = 128;
  private static final int MAX_IDLE = 16;

  private final long memoryBudget;
  private final @Nullable Path tempDirectory;
  private final Deque<Instance> idle = new ArrayDeque<>();
  private final MemoryWatch watch;
  private int busy;
  private boolean closed;

  /** Together, statements may hold as much outside the heap as the heap's own limit. */
  public DuckDb(long memoryBudget, @Nullable Path tempDirectory) {
    this(memoryBudget, Runtime.getRuntime().maxMemory(), tempDirectory);
  }

  DuckDb(long memoryBudget, long totalMemory, @Nullable Path tempDirectory) {
    this.watch = new MemoryWatch(Math.max(memoryBudget, totalMemory));
    this.memoryBudget = memoryBudget;
    this.tempDirectory = tempDirectory;
  }

  /** The parse tree of a script, or its error, as JSON. */
  public String parse(String sql) {
    return apply("SELECT json_serialize_sql($1::VARCHAR, skip_default := true)", sql);
  }

  /** The text of a parse tree. */
  public String render(String json) {
    return apply("SELECT json_deserialize_sql($1::JSON)", json);
  }

  /**
   * Binds a query in this process, where it holds an instance until its cursor is closed. It must
   * be one that builds no large values and soon notices an interrupt.
   */
  public Cursor prepare(String sql, List<? extends Feed> feeds, ZoneId zone) {
    Instance instance = borrow();
    Run run = new LocalRun(instance, healthy -> giveBack(instance, healthy));
    return new Cursor(run, watch, sql, feeds, zone);
  }

  /** Binds any query in a worker, which it holds until its cursor is closed. */
  public Cursor prepareInWorker(
      String sql, List<? extends Feed> feeds, ZoneId zone, QueryLifecycle lifecycle) {
    Run run = new WorkerRun(Workers.SHARED, memoryBudget, madeTempDirectory(), lifecycle);
    watch.add(run, lifecycle);
    return new Cursor(run, watch, sql, feeds, zone);
  }

  /** Instances that are in use close when they come back. */
  @Override
  public void close() {
    List<Instance> unused;
    synchronized (this) {
      closed = true;
      unused = List.copyOf(idle);
      idle.clear();
    }
    watch.close();
    unused.forEach(Instance::close);
  }

  private String apply(String query, String argument) {
    Instance instance = borrow();
    boolean healthy = false;
    try {
      String result = instance.apply(query, argument);
      healthy = true;
      return result;
    } finally {
      giveBack(instance, healthy);
    }
  }

  private Instance borrow() {
    synchronized (this) {
      if (closed) {
        throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The SQL engine has stopped");
      }
      if (busy == MAX_BUSY) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            MAX_BUSY + " statements are running, which is the limit. Try again when one has ended");
      }
      busy++;
      if (!idle.isEmpty()) {
        return idle.pop();
      }
    }
    try {
      Path temp = madeTempDirectory();
      return new Instance(
          memoryBudget,
          temp == null ? null : temp.resolve("sql-" + UUID.randomUUID()),
          Loans::apply);
    } catch (RuntimeException | Error failure) {
      synchronized (this) {
        busy--;
      }
      throw failure;
    }
  }

  private void giveBack(Instance instance, boolean healthy) {
    synchronized (this) {
      busy--;
      if (healthy && !closed && idle.size() < MAX_IDLE) {
        idle.push(instance);
        return;
      }
    }
    instance.close();
  }

  /** DuckDB makes a directory in this one when it first spills, and removes it. */
  private @Nullable Path madeTempDirectory() {
    try {
      return tempDirectory == null ? null : Files.createDirectories(tempDirectory);
    } catch (IOException failure) {
      throw new HdException(
          ErrorCode.STORAGE_FAILED, "Cannot make the directory for SQL's temporary files", failure);
    }
  }
}
