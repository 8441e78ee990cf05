package io.hdstore.application.proxy;

import io.hdstore.application.controller.Controller;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One write to every cluster, acknowledged when all of them have it. */
public final class BroadcastWrite implements Write {
  private final List<Write> copies = new ArrayList<>();

  /**
   * @param clusters in the order that they joined
   */
  public BroadcastWrite(List<? extends Controller> clusters, WriteRequest request) {
    // Queries read the first cluster's copy, so that one commits last.
    closingOnFailure(
        () -> clusters.reversed().forEach(cluster -> copies.add(cluster.beginWrite(request))));
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    List<Optional<Receipt>> receipts = copies.stream().map(Write::earlierReceipt).toList();
    return receipts.contains(Optional.<Receipt>empty()) ? Optional.empty() : receipts.getLast();
  }

  @Override
  public void append(Rows rows) {
    closingOnFailure(() -> copies.forEach(copy -> copy.append(rows)));
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    closingOnFailure(() -> copies.forEach(copy -> copy.append(batch, rows)));
  }

  @Override
  public Receipt commit() {
    try {
      return copies.stream().map(Write::commit).toList().getLast();
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    copies.forEach(Write::close);
  }

  private void closingOnFailure(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }
}
