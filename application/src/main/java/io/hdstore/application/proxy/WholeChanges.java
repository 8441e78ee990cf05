package io.hdstore.application.proxy;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.ForwardingDispatch;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * A query that began while some nodes had made a delete or a drop and others had not. It leaves out
 * the range of a delete that is under way. It cannot do so for one that was cut short, since
 * records may have been written there afterwards, so it refuses to read that range.
 */
final class WholeChanges extends ForwardingDispatch {
  private final List<DatasetChange> unfinished;
  private final Set<DatasetChange> underWay;

  /**
   * @param underWay those of the unfinished changes that this proxy was making
   */
  WholeChanges(Dispatch dispatch, List<DatasetChange> unfinished, Set<DatasetChange> underWay) {
    super(dispatch);
    this.unfinished = unfinished;
    this.underWay = underWay;
  }

  @Override
  public CompletableFuture<List<Share>> prepare(ScanRequest request) {
    return Replies.of(() -> dispatch.prepare(whole(request)));
  }

  @Override
  public CompletableFuture<Manifest> manifest(ScanRequest request) {
    return Replies.of(() -> dispatch.manifest(whole(request)));
  }

  private ScanRequest whole(ScanRequest request) {
    Scan scan = request.scan();
    for (DatasetChange change : unfinished) {
      if (scan.limit() > 0 && change.datasetId().equalsIgnoreCase(scan.dataset().id())) {
        scan = after(change, scan);
      }
    }
    return request.with(scan);
  }

  private Scan after(DatasetChange change, Scan scan) {
    if (!(change instanceof DatasetChange.DeleteRange(String _, String name, Range range))) {
      throw refusal("The drop of " + scan.dataset().id());
    }
    Field field = scan.dataset().field(name).orElseThrow();
    ValueSet deleted = ValueSet.of(range);
    if (Batches.possibleValues(field, scan.filter()).intersect(deleted).isEmpty()) {
      return scan;
    }
    if (!underWay.contains(change)) {
      throw refusal("The delete from %s of %s".formatted(scan.dataset().id(), show(field, range)));
    }
    return scan.and(new Expression.Within(Expression.of(field), deleted.complement()));
  }

  private static String show(Field field, Range range) {
    return (range.low() == null ? "" : range.low() + (range.includesLow() ? " <= " : " < "))
        + field.name()
        + (range.high() == null ? "" : (range.includesHigh() ? " <= " : " < ") + range.high());
  }

  private static HdException refusal(String change) {
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE,
        change + " has not reached every node. If it failed, repeat it");
  }
}
