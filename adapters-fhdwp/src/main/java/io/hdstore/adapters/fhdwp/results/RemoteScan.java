package io.hdstore.adapters.fhdwp.results;

import io.hdstore.application.dispatch.Share;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scan that a storage node has offered, as its caller sees it. */
final class RemoteScan implements PreparedScan {
  private final Map<String, NodeLink> nodes;
  private final QueryLifecycle lifecycle;
  private final Share share;
  private final Opening opening;
  private volatile @Nullable ScanStats stats;
  private volatile boolean opened;

  RemoteScan(Map<String, NodeLink> nodes, QueryLifecycle lifecycle, Share share, Opening opening) {
    this.nodes = nodes;
    this.lifecycle = lifecycle;
    this.share = share;
    this.opening = opening;
  }

  @Override
  public long rowBound() {
    return share.rowBound();
  }

  @Override
  public RowStream open() {
    opened = true;
    return open(opening);
  }

  /** Statistics come with the rows. For a scan that nobody reads they take a round trip. */
  @Override
  public ScanStats stats() {
    if (stats == null && !opened && lifecycle.state() == QueryLifecycle.State.RUNNING) {
      try (RowStream stream = open(new Opening(opening.queryId(), opening.scanId(), 0, false))) {
        stream.next();
      } catch (HdException _) {
        // Statistics are also gathered while a failure is reported, and must not hide it.
      }
    }
    return Objects.requireNonNullElse(stats, ScanStats.NONE);
  }

  private RowStream open(Opening request) {
    NodeLink node = nodes.get(share.node());
    if (node == null) {
      lifecycle.checkRunning();
      throw IncomingStream.failureOf(share.node(), "its connection to the return address is lost");
    }
    IncomingStream stream = node.open(request, latest -> stats = latest);
    lifecycle.onEnd(() -> stream.fail(CallerLink.reasonOf(lifecycle)));
    return stream;
  }
}
