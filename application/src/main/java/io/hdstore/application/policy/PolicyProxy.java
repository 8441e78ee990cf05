package io.hdstore.application.policy;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.ForwardingDispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Holds each user to their policy, as that stands when a statement or a write begins. */
public final class PolicyProxy implements Proxy {
  private final Proxy proxy;
  private final Policies policies;
  private final RowFilters filters;

  public PolicyProxy(Proxy proxy, Policies policies, RowFilters filters) {
    this.proxy = proxy;
    this.policies = policies;
    this.filters = filters;
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return policies.of(identity).visible(proxy.datasets(identity));
  }

  @Override
  public void refresh(Identity identity) {
    proxy.refresh(identity);
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    Grant grant = writeGrant(identity, schema.id());
    schemaAfterWrite(identity, grant, schema);
    proxy.createDataset(identity, schema);
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    Grant grant = writeGrant(identity, request.dataset().id());
    Schema dataset = schemaAfterWrite(identity, grant, request.dataset());
    if (!grant.filtersRows()) {
      return proxy.beginWrite(identity, request);
    }
    if (dataset.isLookup()) {
      throw forbidden("replace", dataset.id());
    }
    Expression filter = rowFilter(identity, dataset, grant);
    return new FilteredWrite(
        proxy.beginWrite(identity, withOwnId(identity, request)),
        request.dataset(),
        dataset,
        filter);
  }

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    String own = writeGrant(identity, datasetId).filtersRows() ? ownSources(identity) : "";
    return proxy.positions(identity, datasetId, own + prefix).stream()
        .map(each -> new Position(each.source().substring(own.length()), each.mark(), each.kept()))
        .toList();
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    Grant grant = policies.of(identity).grant(change.datasetId()).orElse(null);
    if (grant == null) {
      return ChangeReport.NONE;
    }
    // A change reaches every row of its range, and its report counts them all.
    if (grant.filtersRows()
        || !(grant.allows(Grant.Right.CHANGE) || endsALoad(identity, grant, change))) {
      throw forbidden("change", change.datasetId());
    }
    return proxy.change(identity, change);
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    Policy policy = policies.of(identity);
    Dispatch dispatch = proxy.dispatch(identity, request, lifecycle);
    return policy.equals(Policy.OPEN) ? dispatch : new Bounded(identity, policy, dispatch);
  }

  private Grant writeGrant(Identity identity, String datasetId) {
    return policies
        .of(identity)
        .grant(datasetId)
        .filter(grant -> grant.allows(Grant.Right.WRITE))
        .orElseThrow(() -> forbidden("write to", datasetId));
  }

  /** A newer schema would extend the dataset, which is a change. */
  private Schema schemaAfterWrite(Identity identity, Grant grant, Schema offered) {
    if (grant.allows(Grant.Right.CHANGE) && !grant.filtersRows()) {
      return offered;
    }
    Schema dataset = proxy.current(identity, offered).orElse(offered);
    if (!dataset.includes(offered)) {
      throw forbidden("change the schema of", offered.id());
    }
    return dataset;
  }

  /** A load of a lookup table deletes the versions before its own. */
  private boolean endsALoad(Identity identity, Grant grant, DatasetChange change) {
    return grant.allows(Grant.Right.WRITE)
        && change instanceof DatasetChange.DeleteRange
        && proxy.dataset(identity, change.datasetId()).filter(Schema::isLookup).isPresent();
  }

  private Expression rowFilter(Identity identity, Schema dataset, Grant grant) {
    try {
      return grant.filtersRows()
          ? filters.compile(identity.user(), dataset, grant.rowFilter())
          : Expression.TRUE;
    } catch (HdException unfit) {
      // The reason would quote the condition, which is the administrator's.
      throw new HdException(
          ErrorCode.FORBIDDEN,
          "Your policy's row filter does not fit %s. An administrator must set it again"
              .formatted(dataset.id()));
    }
  }

  /** The ledger's receipt for somebody else's ID would count hidden rows. */
  private static WriteRequest withOwnId(Identity identity, WriteRequest request) {
    Move move = request.move();
    if (move != null) {
      Move own =
          new Move(
              ownSources(identity) + move.source(), move.from(), move.replay(), move.present());
      return new WriteRequest(
          request.dataset(), null, false, request.clusters(), request.verifyHash(), false, own);
    }
    String id = request.id();
    if (id == null) {
      return request;
    }
    String own =
        "user:"
            + UUID.nameUUIDFromBytes(
                (identity.user() + "\n" + id).getBytes(StandardCharsets.UTF_8));
    return new WriteRequest(
        request.dataset(),
        own,
        request.broadcast(),
        request.clusters(),
        request.verifyHash(),
        request.fresh());
  }

  /** Begins the names of a user's sources, since others' marks would tell of hidden rows. */
  private static String ownSources(Identity identity) {
    return "user:" + UUID.nameUUIDFromBytes(identity.user().getBytes(StandardCharsets.UTF_8)) + ":";
  }

  private static HdException forbidden(String action, String datasetId) {
    return new HdException(
        ErrorCode.FORBIDDEN, "Your policy does not let you %s %s".formatted(action, datasetId));
  }

  private final class Bounded extends ForwardingDispatch {
    private final Identity identity;
    private final Policy policy;

    /** All the scans of a statement see the same rows, even if the filter moves with the time. */
    private final Map<Schema, Expression> visible = new ConcurrentHashMap<>();

    Bounded(Identity identity, Policy policy, Dispatch dispatch) {
      super(dispatch);
      this.identity = identity;
      this.policy = policy;
    }

    @Override
    public CompletableFuture<List<Share>> prepare(ScanRequest request) {
      return Replies.of(
          () -> {
            ScanRequest bounded = bound(request);
            if (bounded.hidesRows() && !PlainScans.isPlain(request.scan())) {
              throw new ScanDeclined("under a row filter, nodes compute no expressions");
            }
            return dispatch.prepare(bounded);
          });
    }

    /** A lookup table's batches are its versions, which whoever reads or loads it must know. */
    @Override
    public CompletableFuture<Manifest> manifest(ScanRequest request) {
      return Replies.of(
          () -> dispatch.manifest(dataset(request).isLookup() ? request : bound(request)));
    }

    private ScanRequest bound(ScanRequest request) {
      Schema dataset = dataset(request);
      Grant grant =
          policy
              .grant(dataset.id())
              .filter(each -> each.allows(Grant.Right.READ))
              .orElseThrow(() -> forbidden("read", dataset.id()));
      Expression filter =
          visible.computeIfAbsent(dataset, _ -> rowFilter(identity, dataset, grant));
      Scan asked = request.scan();
      Scan scan = new Scan(dataset, asked.filter(), asked.output(), asked.order(), asked.limit());
      Windows.check(scan.and(filter), grant.maxWindowSeconds());
      return request.with(scan).seeingOnly(filter);
    }

    /**
     * The dataset as it is, since the caller's own account of its fields could evade the filter.
     */
    private Schema dataset(ScanRequest request) {
      Schema offered = request.scan().dataset();
      return policy
          .grant(offered.id())
          .flatMap(_ -> proxy.current(identity, offered))
          .filter(known -> known.includes(offered))
          .orElseThrow(() -> Schema.unknown(offered.id()));
    }
  }
}
