package io.hdstore.adapters.proxy.query;

import io.hdstore.adapters.proxy.v1.Start;
import io.hdstore.adapters.proxy.v1.Target;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Set;
import java.util.function.Supplier;

/** Dispatches queries to one peer, and keeps what is worth knowing from one to the next. */
public final class Dispatcher {
  final Target target;
  final SchemaDigests schemas = new SchemaDigests();

  /**
   * Whether the last query had several shares. It is always safe to say that the next may have too,
   * which spares it a round trip.
   */
  volatile boolean wasDivided;

  public Dispatcher(Target target) {
    this.target = target;
  }

  /** Sends nothing until the query's first call, which carries its start too. */
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle, Supplier<Line> line) {
    Start start =
        Start.newBuilder()
            .setTarget(target)
            .setQueryId(request.id())
            .setReturnHost(request.returnAddress().host())
            .setReturnPort(request.returnAddress().port())
            .setReturnFingerprint(request.returnAddress().fingerprint())
            .setQos(request.weight())
            .setMemoryBudget(request.memoryBudget())
            .setUseSummaries(request.useSummaries())
            .addAllClusters(request.clusters())
            .setPartial(request.partial())
            .build();
    RemoteDispatch dispatch = new RemoteDispatch(this, start, lifecycle, line);
    lifecycle.onEnd(dispatch::end);
    return dispatch;
  }

  public static QueryRequest requestOf(Start start) {
    return new QueryRequest(
        start.getQueryId(),
        new ReturnAddress(
            start.getReturnHost(), start.getReturnPort(), start.getReturnFingerprint()),
        start.getQos(),
        start.getMemoryBudget(),
        start.getUseSummaries(),
        Set.copyOf(start.getClustersList()),
        start.getPartial());
  }
}
