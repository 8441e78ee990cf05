package io.hdstore.application.gather;

import io.hdstore.application.dispatch.QueryRequest;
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
    return beginQuery(identity, context, new FilterCheck());
  }

  public Query beginQuery(Identity identity, QueryContext context, FilterCheck check) {
    QueryLifecycle lifecycle = context.lifecycle().child();
    var request =
        new QueryRequest(
            ids.incrementAndGet(),
            listener.address(),
            context.weight(),
            context.memoryBudget(),
            context.useSummaries(),
            Set.of());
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
}
