package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A statement in a worker. The thread that waits for it reads its feeds, which stay here. */
final class WorkerRun implements Run, Workers.Borrower {
  /** A worker that takes longer to let go of its statement is in the middle of something long. */
  private static final Duration GRACE = Duration.ofMillis(250);

  private final Workers workers;
  private final Worker worker;
  private final long budget;
  private final String spillDirectory;
  private final QueryLifecycle lifecycle;
  private final Map<Long, RowStream> readings = new HashMap<>();
  private List<? extends Feed> feeds = List.of();
  private @Nullable Throwable feedFailure;
  private boolean waiting = true;
  private long pausedAt;
  private @Nullable Alarm pendingKill;
  private boolean closed;

  /** Waits for a worker. The end of the lifecycle stops the statement even while it is bound. */
  WorkerRun(Workers workers, long budget, @Nullable Path tempDirectory, QueryLifecycle lifecycle) {
    this.workers = workers;
    this.lifecycle = lifecycle;
    this.worker = workers.borrow(this);
    this.budget = budget;
    this.spillDirectory = tempDirectory == null ? "" : worker.spillIn(tempDirectory).toString();
    lifecycle.onEnd(this::killSoonIfAwaited);
  }

  @Override
  public QueryLifecycle lifecycle() {
    return lifecycle;
  }

  @Override
  public synchronized Duration pause() {
    return waiting ? Duration.ZERO : Duration.ofNanos(System.nanoTime() - pausedAt);
  }

  @Override
  public Binding prepare(String sql, List<? extends Feed> feeds, ZoneId zone) {
    this.feeds = feeds;
    List<Message.Table> tables =
        feeds.stream().map(feed -> new Message.Table(feed.columns(), feed.rowBound())).toList();
    return order(new Message.Prepare(sql, tables, zone.getId(), budget, spillDirectory))
        .as(Message.Bound.class)
        .binding();
  }

  @Override
  public @Nullable Rows next(QueryLifecycle same) {
    return order(new Message.Fetch()).as(Message.Given.class).rows();
  }

  @Override
  public OptionalLong heldBytes() {
    return OptionalLong.of(worker.grownBytes());
  }

  @Override
  public long mostBytes() {
    return Worker.allowance(budget);
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    Alarm kill = new Alarm(GRACE, worker::kill);
    try {
      worker.order(new Message.Close(), this::answer).as(Message.Done.class);
    } catch (HdException ended) {
      worker.kill();
    } finally {
      kill.close();
      workers.giveBack(worker, budget);
      readings.values().forEach(RowStream::close);
    }
  }

  private Message order(Message order) {
    setWaiting(true);
    try {
      lifecycle.checkRunning();
      Message reply = worker.order(order, this::answer);
      lifecycle.checkRunning();
      if (feedFailure != null) {
        throw NativeLibrary.unchecked(feedFailure);
      }
      return reply;
    } catch (HdException failure) {
      lifecycle.checkRunning();
      throw failure;
    } finally {
      setWaiting(false);
    }
  }

  private synchronized void setWaiting(boolean waiting) {
    this.waiting = waiting;
    pausedAt = System.nanoTime();
    if (!waiting && pendingKill != null) {
      pendingKill.close();
    }
  }

  /** Most statements stop by themselves, as their feeds now fail, which saves the worker. */
  private synchronized void killSoonIfAwaited() {
    if (waiting) {
      pendingKill = new Alarm(GRACE, worker::kill);
    }
  }

  /** It is null for what is no question. */
  private @Nullable Message answer(Message question) {
    try {
      return switch (question) {
        case Message.Pull pull -> new Message.Given(closed ? null : pull(pull));
        case Message.Drop(long reading) -> {
          drop(reading);
          yield new Message.Done();
        }
        case Message.Apply(Rows arguments) -> new Message.Given(Rows.of(Loans.apply(arguments)));
        default -> null;
      };
    } catch (RuntimeException | Error thrown) {
      if (feedFailure == null && !(question instanceof Message.Apply)) {
        feedFailure = thrown;
      }
      return Message.Failed.of(thrown);
    }
  }

  private @Nullable Rows pull(Message.Pull pull) {
    Feed feed = feeds.get((int) pull.feed());
    Rows rows = readings.computeIfAbsent(pull.reading(), _ -> feed.open(pull.wanted())).next();
    if (rows == null) {
      drop(pull.reading());
    }
    return rows;
  }

  private void drop(long reading) {
    RowStream stream = readings.remove(reading);
    if (stream != null) {
      stream.close();
    }
  }
}
