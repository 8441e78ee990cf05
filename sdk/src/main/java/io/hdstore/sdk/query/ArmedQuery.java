package io.hdstore.sdk.query;

import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.gather.Merger;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.Result;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.query.QueryJson;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A query that its caller dispatches: send {@link #json} to the proxy and keep that connection
 * open, hand the result event to {@link #expect}, read, and report the ending.
 */
public final class ArmedQuery implements AutoCloseable {
  /** How a query ended, as the proxy must be told. */
  public enum Ending {
    COMPLETE,
    CANCEL
  }

  private final HdQuery query;
  private final Scan scan;
  private final Runs runs;
  private final SqlRunner sql;
  private final Run run;
  private final ResultListener.Inbox inbox;
  private volatile @Nullable List<Share> shares;
  private @Nullable QueryHandle handle;

  ArmedQuery(HdQuery asked, Scan scan, Runs runs, SqlRunner sql) {
    this.scan = scan;
    this.runs = runs;
    this.sql = sql;
    this.run = runs.begin(asked.id());
    try {
      ResultListener listener = run.connection().results(asked.verifyHash());
      this.inbox = listener.arm(run.id(), run.lifecycle());
      this.query = asked.withId(run.id()).returningTo(listener.address());
    } catch (RuntimeException failure) {
      run.close();
      throw failure;
    }
  }

  /** The query, with its ID and this client's return address. */
  public HdQuery query() {
    return query;
  }

  /** The body of {@code POST /v1/query} at the proxy. */
  public String json() {
    return QueryJson.write(query);
  }

  /** Takes each node's share with the filter's verdict on it, and the window's batches. */
  public void expect(List<Share> offered, Manifest manifest) {
    run.accountFor(scan, () -> manifest);
    shares = List.copyOf(offered);
  }

  /** Calls the reporter once, on the thread that ends the query, and so after a time-out too. */
  public void onEnd(Consumer<Ending> reporter) {
    QueryLifecycle lifecycle = run.lifecycle();
    lifecycle.onEnd(
        () ->
            reporter.accept(
                lifecycle.state() == QueryLifecycle.State.COMPLETED
                    ? Ending.COMPLETE
                    : Ending.CANCEL));
  }

  public QueryHandle read() {
    List<Field> fields = ScanResult.fields(scan);
    return handle(TypeHints.of(fields), _ -> new ScanResult(fields, records()));
  }

  /** SQL over the records, instead of reading them. */
  public SqlScope over() {
    return new SqlScope(
        sql,
        start -> handle(TypeHints.NONE, start),
        _ -> new HeldSource(List.of(new LocalTable(NarrowedSource.table(scan), records()))));
  }

  @Override
  public synchronized void close() {
    try (run) {
      if (handle != null) {
        handle.close();
      }
    }
  }

  private synchronized QueryHandle handle(TypeHints hints, Function<Run, Result> start) {
    if (shares == null || handle != null) {
      throw new IllegalStateException("An armed query is read once, after expect()");
    }
    handle = runs.handle(run, hints, start);
    return handle;
  }

  private PreparedScan records() {
    ResultListener.Inbox watched = run.shortfall().watch(inbox);
    List<PreparedScan> parts =
        run
            .shortfall()
            .present(ScanRequest.of(HdQuery.SCAN_ID, scan), Objects.requireNonNull(shares))
            .stream()
            .map(
                share -> run.filterCheck().watch(scan, share, watched.scan(HdQuery.SCAN_ID, share)))
            .toList();
    return new Merger(_ -> parts, run.memoryBudget()).prepare(scan);
  }
}
