package io.hdstore.application.node;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A query for which a node has no snapshot. */
public record Refused(HdException reason) implements Dispatch {
  @Override
  public CompletableFuture<Boolean> isDivided() {
    return CompletableFuture.failedFuture(reason);
  }

  @Override
  public CompletableFuture<Void> pin() {
    return CompletableFuture.failedFuture(reason);
  }

  @Override
  public CompletableFuture<List<Share>> prepare(ScanRequest request) {
    return CompletableFuture.failedFuture(reason);
  }

  @Override
  public CompletableFuture<Manifest> manifest(ScanRequest request) {
    return CompletableFuture.failedFuture(reason);
  }
}
