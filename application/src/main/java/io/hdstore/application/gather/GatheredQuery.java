package io.hdstore.application.gather;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A dispatched query, as if one node held all its data. */
public final class GatheredQuery implements Query {
  private final Dispatch dispatch;
  private final ResultListener.Inbox inbox;
  private final QueryLifecycle lifecycle;
  private final Merger merger;
  private final FilterCheck check;
  private final AtomicInteger scanIds = new AtomicInteger();

  public GatheredQuery(
      Dispatch dispatch,
      ResultListener.Inbox inbox,
      QueryLifecycle lifecycle,
      long memoryBudget,
      FilterCheck check) {
    this.check = check;
    this.dispatch = dispatch;
    this.inbox = inbox;
    this.lifecycle = lifecycle;
    this.merger = new Merger(this::shares, memoryBudget, true);
  }

  @Override
  public PreparedScan prepare(Scan scan) {
    lifecycle.checkRunning();
    return Replies.await(dispatch.isDivided(), lifecycle)
        ? merger.prepare(scan)
        : shares(scan).getFirst();
  }

  @Override
  public Manifest manifest(Scan scan) {
    return Replies.await(
        dispatch.manifest(ScanRequest.of(scanIds.incrementAndGet(), scan)), lifecycle);
  }

  @Override
  public void close() {
    lifecycle.complete();
  }

  private List<PreparedScan> shares(Scan scan) {
    int id = scanIds.incrementAndGet();
    List<Share> shares = Replies.await(dispatch.prepare(ScanRequest.of(id, scan)), lifecycle);
    lifecycle.checkRunning();
    FilterVerdict verdict = FilterVerdict.merge(shares.stream().map(Share::verdict).toList());
    if (verdict.mode() == FilterVerdict.Mode.PASSIVE && !FilterCheck.canWatch(scan)) {
      probe(scan, verdict);
    }
    return shares.stream().map(share -> check.watch(scan, share, inbox.scan(id, share))).toList();
  }

  /** Reads the batch field of any matches in the excluded batches, for the check to see. */
  private void probe(Scan scan, FilterVerdict verdict) {
    Schema dataset = scan.dataset();
    if (!verdict.exclusions().isEmpty()) {
      Scan matches =
          Scan.of(dataset, scan.filter(), new Scan.Projection(List.of(dataset.batchField())));
      new Shares(shares(matches.and(verdict.covers(dataset)))).read((_, _) -> {});
    }
  }
}
