package io.hdstore.application.controller;

import io.hdstore.application.node.StorageNode;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Spreads writes over nodes, or over clusters. A write's ID decides its place by rendezvous
 * hashing, so a retry meets the ledger that knows it.
 */
public final class Placement {
  private final AtomicInteger turn = new AtomicInteger();

  /**
   * @param places in the order that they joined
   */
  public Write beginWrite(List<? extends StorageNode> places, WriteRequest request) {
    if (request.id() == null || places.size() == 1) {
      return places.get(Math.floorMod(turn.getAndIncrement(), places.size())).beginWrite(request);
    }
    StorageNode best = places.getFirst();
    for (StorageNode place : places) {
      if (score(place, request) > score(best, request)) {
        // Until this one joined, the write belonged to the best before it.
        Write earlier = request.fresh() ? null : ifCommitted(best.beginWrite(request));
        if (earlier != null) {
          return earlier;
        }
        best = place;
      }
    }
    return best.beginWrite(request);
  }

  private static @Nullable Write ifCommitted(Write write) {
    boolean committed = false;
    try {
      committed = write.earlierReceipt().isPresent();
      return committed ? write : null;
    } finally {
      if (!committed) {
        write.close();
      }
    }
  }

  /** Stored data depends on this staying as it is. */
  private static long score(StorageNode place, WriteRequest request) {
    String text = place.name() + "\n" + request.id();
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits();
  }
}
