package io.hdstore.domain.query;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A query runs until it ends in exactly one way. Whoever works for it calls {@link #checkRunning()}
 * between small steps, so any thread can stop it.
 */
public final class QueryLifecycle {
  public enum State {
    RUNNING,
    COMPLETED,
    CANCELLED,
    TIMED_OUT,
    FAILED
  }

  private final List<Runnable> listeners = new ArrayList<>();
  private volatile State state = State.RUNNING;
  private volatile @Nullable HdException failure;

  public State state() {
    return state;
  }

  /** The caller has all that it wanted. */
  public void complete() {
    end(State.COMPLETED, new HdException(ErrorCode.QUERY_CANCELLED, "The query has ended"));
  }

  /** The caller asked to stop, or has gone. */
  public void cancel() {
    end(State.CANCELLED, new HdException(ErrorCode.QUERY_CANCELLED, "The query was cancelled"));
  }

  /** The query was stopped further up, or the way to its caller was lost. */
  public void cancel(HdException cause) {
    end(State.CANCELLED, cause);
  }

  public void timeOut(Duration limit) {
    end(
        State.TIMED_OUT,
        new HdException(
            ErrorCode.QUERY_TIMEOUT,
            "The query passed its time-out of "
                + limit.toMillis()
                + " ms. Narrow its window, or raise HD_SQL_QUERY_TIMEOUT_MS"));
  }

  public void fail(HdException cause) {
    end(State.FAILED, cause);
  }

  /** Throws the reason for the ending, if the query has ended. */
  public void checkRunning() {
    HdException reason = failure;
    if (reason != null) {
      throw reason;
    }
  }

  /** Runs the listener once, on the thread that ends the query, or now if it has ended. */
  public void onEnd(Runnable listener) {
    synchronized (this) {
      if (state == State.RUNNING) {
        listeners.add(listener);
        return;
      }
    }
    listener.run();
  }

  /** A lifecycle that ends when and as this one does, or sooner by itself. */
  public QueryLifecycle child() {
    QueryLifecycle child = new QueryLifecycle();
    onEnd(() -> child.end(state, Objects.requireNonNull(failure)));
    return child;
  }

  private void end(State ending, HdException reason) {
    synchronized (this) {
      if (state != State.RUNNING) {
        return;
      }
      failure = reason;
      state = ending;
    }
    listeners.forEach(Runnable::run);
  }
}
