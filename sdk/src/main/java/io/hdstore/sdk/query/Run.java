package io.hdstore.sdk.query;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.fault.Faults;
import io.hdstore.application.gather.FilterCheck;
import io.hdstore.application.gather.GatheredQuery;
import io.hdstore.application.lookup.NewestVersions;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.interchange.query.BatchRange;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.connection.Connection;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One query of a client, from its ID to its ending. */
final class Run implements AutoCloseable {
  private final long id;
  private final Connection connection;
  private final long memoryBudget;
  private final ScheduledExecutorService timer;
  private final QueryLifecycle lifecycle = new QueryLifecycle();
  private final FilterCheck filterCheck = new FilterCheck();
  private final Shortfall shortfall = new Shortfall(lifecycle);
  private final Deque<Runnable> releases = new ConcurrentLinkedDeque<>();
  private volatile Duration timeout;
  private volatile boolean started;
  private volatile @Nullable Scan scan;
  private volatile @Nullable Supplier<Manifest> manifest;

  Run(long id, Connection connection, QueryOptions options, ScheduledExecutorService timer) {
    this.id = id;
    this.connection = connection;
    this.memoryBudget = options.memoryBudget();
    this.timeout = options.timeout();
    this.timer = timer;
  }

  /** Starts the clock, once. */
  void start() {
    lifecycle.checkRunning();
    if (!started) {
      started = true;
      Future<?> alarm =
          timer.schedule(
              () -> lifecycle.timeOut(timeout), timeout.toMillis(), TimeUnit.MILLISECONDS);
      lifecycle.onEnd(() -> alarm.cancel(false));
    }
  }

  /** Dispatches a query whose batches are accounted for. */
  Query dispatch(HdQuery query, Scan its) {
    Query dispatched = dispatch(query.qos(), query.verifyHash());
    accountFor(its, () -> dispatched.manifest(its));
    return dispatched;
  }

  /**
   * Arms the listener and dispatches. The run reports the ending, so closing the query does not.
   */
  Query dispatch(int qos, boolean verifyHash) {
    ResultListener listener = connection.results(verifyHash);
    ResultListener.Inbox inbox = listener.arm(id, lifecycle);
    var request =
        new QueryRequest(
            id, listener.address(), qos, memoryBudget, true, Set.of(), shortfall.isAllowed(), null);
    Dispatch dispatch = connection.proxy().dispatch(connection.identity(), request, lifecycle);
    return new NewestVersions(
        new GatheredQuery(
            shortfall.watch(dispatch),
            shortfall.watch(inbox),
            lifecycle.child(),
            memoryBudget,
            filterCheck));
  }

  void accountFor(Scan its, Supplier<Manifest> source) {
    scan = its;
    manifest = source;
  }

  Manifest manifest() {
    Supplier<Manifest> source = manifest;
    if (source == null) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "Only the batches of a dispatched HdQuery are accounted for");
    }
    return source.get();
  }

  List<BatchRange> falseNegatives() {
    Scan its = scan;
    return its == null ? List.of() : BatchRange.of(its.dataset(), filterCheck.falseNegatives());
  }

  /** Ends the query with the failure, and returns the reason that it ended for. */
  RuntimeException fail(RuntimeException failure) {
    HdException reason = Faults.explain(failure);
    if (reason.code() != ErrorCode.QUERY_TIMEOUT) {
      lifecycle.fail(reason);
      return reason;
    }
    lifecycle.timeOut(timeout);
    return new HdException(
        ErrorCode.QUERY_TIMEOUT,
        "The query passed its time-out of %d ms. Narrow its window, or give it a longer time-out"
            .formatted(timeout.toMillis()));
  }

  void timeout(Duration limit) {
    requireUnsent();
    timeout = QueryOptions.checkTimeout(limit);
  }

  void allowPartial() {
    requireUnsent();
    shortfall.allow();
  }

  /** Runs at the close, before whatever was added earlier. */
  void onClose(Runnable release) {
    releases.push(release);
  }

  long id() {
    return id;
  }

  Duration timeout() {
    return timeout;
  }

  long memoryBudget() {
    return memoryBudget;
  }

  Connection connection() {
    return connection;
  }

  QueryLifecycle lifecycle() {
    return lifecycle;
  }

  FilterCheck filterCheck() {
    return filterCheck;
  }

  Shortfall shortfall() {
    return shortfall;
  }

  /** Cancels the query unless it has ended. */
  @Override
  public void close() {
    lifecycle.cancel();
    for (Runnable release = releases.poll(); release != null; release = releases.poll()) {
      release.run();
    }
  }

  private void requireUnsent() {
    if (started) {
      throw new IllegalStateException("The query has been sent, so its settings are fixed");
    }
  }
}
