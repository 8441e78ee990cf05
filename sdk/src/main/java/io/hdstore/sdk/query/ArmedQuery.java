package io.hdstore.sdk.query;

import io.hdstore.adapters.proxy.Failures;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.gather.Merger;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.Result;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.query.QueryJson;
import io.hdstore.interchange.wire.QueryEvents;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A query that its caller dispatches: send {@link #json} to the proxy and keep that connection
 * open, let it {@link #hear} the events, read, and report the ending.
 */
public final class ArmedQuery implements AutoCloseable {
  /** How a query ended, as the proxy must be told. */
  public enum Ending {
    COMPLETE,
    CANCEL;

    /** The last part of the path {@code /v1/query/ID/complete}. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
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

  /**
   * Takes one line of the proxy's answer, and says whether it was the result event, after which the
   * records can be read.
   *
   * @throws HdException if the line says that the query was refused, has failed or has ended
   */
  public boolean hear(String line) {
    try {
      JsonNode event = JsonMapper.shared().readTree(line);
      if (event.has("error")) {
        JsonNode error = event.get("error");
        throw Failures.of(error.path("code").asString(""), error.path("message").asString(line));
      }
      String name = event.path("event").asString("");
      if (name.equals("result")) {
        QueryEvents.Outcome outcome = QueryEvents.readResult(scan.dataset(), line);
        expect(outcome.shares(), outcome.manifest());
      } else if (name.equals("end") && shares == null) {
        throw new HdException(ErrorCode.QUERY_CANCELLED, "The query ended before its result");
      }
      return name.equals("result");
    } catch (JacksonException malformed) {
      throw run.fail(HdException.invalid(Refusal.quote(line) + " is no event of the proxy"));
    } catch (HdException failure) {
      throw run.fail(failure);
    }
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
    return new Merger(_ -> parts, run.memoryBudget(), true).prepare(scan);
  }
}
