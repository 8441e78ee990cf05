package io.hdstore.application.controller;

import io.hdstore.application.node.StorageNode;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spreads writes over nodes, or over clusters. A write's ID decides its place by rendezvous
 * hashing, so a retry meets the ledger that knows it. So does the name of the source that it moves.
 */
public final class Placement {
  private final AtomicInteger turn = new AtomicInteger();

  /**
   * @param places in the order that they joined
   * @param later gives the places as they are when it is asked
   */
  public <T extends StorageNode> Write beginWrite(
      List<T> places, Supplier<List<T>> later, WriteRequest request) {
    Move move = request.move();
    if (move != null) {
      return beginMove(places, later, request, move);
    }
    String id = request.id();
    if (id == null || places.size() == 1) {
      return places.get(Math.floorMod(turn.getAndIncrement(), places.size())).beginWrite(request);
    }
    StorageNode best = places.getFirst();
    for (StorageNode place : places) {
      if (score(place, id) > score(best, id)) {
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

  private static <T extends StorageNode> Write beginMove(
      List<T> places, Supplier<List<T>> later, WriteRequest request, Move move) {
    StorageNode home = home(places, request, move);
    return new ForwardingWrite(home.beginWrite(request)) {
      @Override
      public Receipt commit() {
        // If a place has joined meanwhile, a rival's first write may have gone to another home.
        if (move.from().equals(Move.START)
            && !home(later.get(), request, move).name().equals(home.name())) {
          close();
          throw move.conflict();
        }
        return super.commit();
      }
    };
  }

  /** A source stays where it first moved: with one of the places that have been the best for it. */
  private static StorageNode home(
      List<? extends StorageNode> places, WriteRequest request, Move move) {
    String source = move.source();
    StorageNode best = places.getFirst();
    for (StorageNode place : places) {
      if (score(place, source) > score(best, source)) {
        if (best.positions(request.dataset().id(), source).stream()
            .anyMatch(position -> position.source().equals(source))) {
          return best;
        }
        best = place;
      }
    }
    return best;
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
  private static long score(StorageNode place, String key) {
    String text = place.name() + "\n" + key;
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).getMostSignificantBits();
  }
}
