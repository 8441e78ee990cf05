package io.hdstore.adapters.proxy.query;

import io.hdstore.adapters.proxy.v1.HeldSnapshot;
import io.hdstore.adapters.proxy.v1.Start;
import io.hdstore.adapters.proxy.v1.Target;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.error.HdException;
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
    Start.Builder start =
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
            .setPartial(request.partial());
    if (request.hold() != null) {
      start.setSnapshot(toMessage(request.hold()));
    }
    RemoteDispatch dispatch = new RemoteDispatch(this, start.build(), lifecycle, line);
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
        start.getPartial(),
        start.hasSnapshot() ? holdOf(start.getSnapshot()) : null);
  }

  private static HeldSnapshot toMessage(Hold hold) {
    return HeldSnapshot.newBuilder()
        .setAction(
            switch (hold.action()) {
              case TAKE -> HeldSnapshot.Action.ACTION_TAKE;
              case USE -> HeldSnapshot.Action.ACTION_USE;
              case RELEASE -> HeldSnapshot.Action.ACTION_RELEASE;
            })
        .setId(hold.id())
        .setOwner(hold.owner())
        .setExpirySeconds(hold.expirySeconds())
        .build();
  }

  private static Hold holdOf(HeldSnapshot message) {
    Hold.Action action =
        switch (message.getAction()) {
          case ACTION_TAKE -> Hold.Action.TAKE;
          case ACTION_USE -> Hold.Action.USE;
          case ACTION_RELEASE -> Hold.Action.RELEASE;
          case UNRECOGNIZED -> throw HdException.invalid("The action on a snapshot is unknown");
        };
    return new Hold(action, message.getId(), message.getOwner(), message.getExpirySeconds());
  }
}
