package io.hdstore.application.scan;

import io.hdstore.application.dispatch.Replies;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanPlan.Candidate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Gives a crew one reading of some blocks, in order. Remote ones are fetched ahead, and only the
 * calling thread waits for them, without a core: a slow object store holds up no other query.
 */
final class Arrivals {
  private static final int MOST_BLOCKS_AHEAD = 64;
  private static final long MOST_BYTES_AHEAD = 64L << 20;

  private final List<Candidate> candidates;
  private final Crew crew;
  private final QueryLifecycle lifecycle;
  private final long bytesAhead;

  /** Null if no block is remote. */
  private final @Nullable Function<Candidate, Need> needs;

  private final Map<Integer, Awaited> awaited = new HashMap<>();
  private int blocksAhead = MOST_BLOCKS_AHEAD;
  private int nextToStart;
  private long awaitedBytes;

  private record Awaited(CompletableFuture<Candidate> block, long bytes) {}

  /** Reads the block that has this place in the list. */
  interface Reader {
    void read(int worker, int place, Candidate candidate);
  }

  Arrivals(
      List<Candidate> candidates,
      Supplier<Function<Candidate, Need>> needs,
      Crew crew,
      QueryContext context) {
    this.candidates = candidates;
    this.crew = crew;
    this.lifecycle = context.lifecycle();
    this.bytesAhead = Math.min(MOST_BYTES_AHEAD, context.memoryBudget() / 4);
    this.needs = hasRemote(candidates) ? needs.get() : null;
  }

  /** For a scan that a limit may end soon: it fetches further ahead with each block it reads. */
  synchronized void startSlowly() {
    blocksAhead = 1;
  }

  void readAll(Reader reader) {
    read(0, candidates.size(), () -> true, reader);
  }

  /**
   * Reads blocks in order for as long as more are wanted.
   *
   * @return the place of the first block that was not read
   */
  int read(int from, int to, BooleanSupplier wanted, Reader reader) {
    if (needs == null) {
      return crew.run(
          from, to, wanted, (worker, place) -> reader.read(worker, place, candidates.get(place)));
    }
    int next = from;
    while (next < to && wanted.getAsBoolean()) {
      // The lifecycle keeps what is awaited, so that must not hold the block's data.
      var _ = Replies.await(startUpTo(to, next).thenApply(_ -> true), lifecycle);
      next =
          crew.run(
              next,
              firstAbsent(next, to),
              wanted,
              (worker, place) -> reader.read(worker, place, take(place, to)));
    }
    return next;
  }

  private static boolean hasRemote(List<Candidate> candidates) {
    for (Candidate candidate : candidates) {
      if (candidate.block() instanceof RemoteBlock) {
        return true;
      }
    }
    return false;
  }

  /** Starts as many fetches as fit, and returns the one for this place. */
  private synchronized CompletableFuture<Candidate> startUpTo(int end, int place) {
    while (nextToStart < end
        && (nextToStart <= place || (awaited.size() < blocksAhead && awaitedBytes < bytesAhead))) {
      Awaited started = start(candidates.get(nextToStart));
      awaited.put(nextToStart++, started);
      awaitedBytes += started.bytes();
    }
    return Objects.requireNonNull(awaited.get(place)).block();
  }

  private Awaited start(Candidate candidate) {
    if (needs == null || !(candidate.block() instanceof RemoteBlock remote)) {
      return new Awaited(CompletableFuture.completedFuture(candidate), 0);
    }
    BlockFetch fetch =
        new BlockFetch(remote, candidate.filter(), needs.apply(candidate), lifecycle);
    return new Awaited(fetch.start(), fetch.bytes());
  }

  private synchronized int firstAbsent(int from, int to) {
    int place = from;
    while (place < Math.min(to, nextToStart)
        && Objects.requireNonNull(awaited.get(place)).block().isDone()) {
      place++;
    }
    return place;
  }

  private synchronized Candidate take(int place, int end) {
    Candidate arrived = Replies.await(startUpTo(end, place), lifecycle);
    awaitedBytes -= Objects.requireNonNull(awaited.remove(place)).bytes();
    blocksAhead = Math.min(MOST_BLOCKS_AHEAD, blocksAhead + 1);
    return arrived;
  }
}
