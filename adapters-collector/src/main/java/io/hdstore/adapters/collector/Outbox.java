package io.hdstore.adapters.collector;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.UUID;

/**
 * Writes to one dataset. A write that fails is kept and tried again: under the same ID if it may
 * have committed, and else under a new one, which may lead to a storage node that is up.
 */
final class Outbox {
  private final Proxy proxy;
  private final Identity identity;
  private final Schema dataset;
  private final String stream = "collector/" + UUID.randomUUID() + "/";
  private long writes;
  private boolean mayHaveCommitted;
  private List<Rows> pending = List.of();

  Outbox(Proxy proxy, Identity identity, Schema dataset) {
    this.proxy = proxy;
    this.identity = identity;
    this.dataset = dataset;
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  /** Makes these rows the next write, in place of any that is pending. */
  void put(List<Rows> rows) {
    pending = rows.stream().filter(each -> each.size() > 0).toList();
    mayHaveCommitted = false;
  }

  List<Rows> pending() {
    return pending;
  }

  void send() {
    if (pending.isEmpty()) {
      return;
    }
    WriteRequest request =
        mayHaveCommitted
            ? WriteRequest.of(dataset, stream + writes)
            : WriteRequest.of(dataset, stream + ++writes).asFresh();
    try (Write write = proxy.beginWrite(identity, request)) {
      // Without an answer from its node, a write to one that is down would fail only in its commit.
      var _ = write.earlierReceipt();
      pending.forEach(write::append);
      mayHaveCommitted = true;
      write.commit();
    }
    pending = List.of();
  }
}
