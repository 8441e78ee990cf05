package io.hdstore.application.dispatch;

import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanDeclined;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * A query that is under way in a role and the roles behind it. It lasts until its lifecycle ends,
 * and each node has pinned its snapshot by the time it first answers.
 *
 * <p>A call never throws, and only the proxy's may wait, for the DMS. Its future fails with an
 * {@link HdException} that names a node that is down, or with {@link ScanDeclined}.
 */
public interface Dispatch {
  /** Whether a scan may have more than one share. */
  CompletableFuture<Boolean> isDivided();

  /** Reaches every node without a scan, so that each does what the request's {@link Hold} asks. */
  CompletableFuture<Void> pin();

  /** Has each node check the scan and offer its rows at the return address. */
  CompletableFuture<List<Share>> prepare(ScanRequest request);

  /** Which batches of the scan's window hold records. */
  CompletableFuture<Manifest> manifest(ScanRequest request);
}
