package io.hdstore.application.gather;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.lookup.NewestVersions;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Begins queries for a door or an SDK client. */
public final class Caller {
  private final Proxy proxy;
  private final ResultListener listener;

  /** It starts at random, so that callers who start together do not share IDs. */
  private final AtomicLong ids = new AtomicLong(ThreadLocalRandom.current().nextLong() >>> 12);

  public Caller(Proxy proxy, ResultListener listener) {
    this.proxy = proxy;
    this.listener = listener;
  }

  /**
   * Picks an ID, arms the listener and dispatches. The query ends on every node when the context's
   * lifecycle does, and closing it before that completes it.
   */
  public Query beginQuery(Identity identity, QueryContext context) {
    return beginQuery(identity, context, new FilterCheck(), null);
  }

  /**
   * @param hold names the snapshot to read, or is null for a new one
   */
  public Query beginQuery(
      Identity identity, QueryContext context, FilterCheck check, @Nullable Hold hold) {
    QueryLifecycle lifecycle = context.lifecycle().child();
    QueryRequest request = request(context).with(hold);
    try {
      ResultListener.Inbox inbox = listener.arm(request.id(), lifecycle);
      return new NewestVersions(
          new GatheredQuery(
              proxy.dispatch(identity, request, lifecycle),
              inbox,
              lifecycle,
              context.memoryBudget(),
              check));
    } catch (RuntimeException failure) {
      lifecycle.cancel();
      throw failure;
    }
  }

  /** Runs a query with no scan, and returns once the nodes have done what the hold asks. */
  void reachNodes(Identity identity, Hold hold, QueryLifecycle caller) {
    QueryLifecycle lifecycle = caller.child();
    QueryRequest request = request(new QueryContext(lifecycle, 0, false)).with(hold);
    try {
      var _ = listener.arm(request.id(), lifecycle);
      Replies.await(proxy.dispatch(identity, request, lifecycle).pin(), lifecycle);
    } finally {
      lifecycle.complete();
    }
  }

  private QueryRequest request(QueryContext context) {
    return new QueryRequest(
        ids.incrementAndGet(),
        listener.address(),
        context.weight(),
        context.memoryBudget(),
        context.useSummaries(),
        Set.of());
  }
}
