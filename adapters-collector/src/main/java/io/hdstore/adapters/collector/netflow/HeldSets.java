package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Sender;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.domain.flow.ExporterCount;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/** One exporter's sets of records that wait for their templates, within a bound. */
public final class HeldSets {
  /** Exporters repeat their templates at least every half hour, unless they are told otherwise. */
  private static final long MAX_WAIT_MS = Duration.ofHours(1).toMillis();

  private static final long MAX_BYTES = 8 << 20;
  private static final int OVERHEAD = 128;

  private final Deque<Held> sets = new ArrayDeque<>();
  private final Sender sender;
  private final Allowance allowance;
  private long bytes;

  /** The memory that the held sets of all exporters share. */
  public static final class Allowance {
    private long left = 64 << 20;
  }

  /**
   * @param data the set's records, and then {@link Wire#SLACK} bytes
   */
  record Held(Stream.Key stream, int templateId, Header header, byte[] data) {
    int length() {
      return data.length - Wire.SLACK;
    }
  }

  HeldSets(Sender sender, Allowance allowance) {
    this.sender = sender;
    this.allowance = allowance;
  }

  void add(Held set) {
    sender.count(ExporterCount.MISSING_TEMPLATES, 1);
    sets.add(set);
    account(set, 1);
    while (!sets.isEmpty() && (bytes > MAX_BYTES || allowance.left < 0)) {
      giveUpEldest();
    }
  }

  /** Removes and returns the sets that pass the test, in the order of their arrival. */
  List<Held> take(Predicate<Held> isReady) {
    List<Held> ready = sets.stream().filter(isReady).toList();
    if (!ready.isEmpty()) {
      sets.removeIf(isReady);
      ready.forEach(set -> account(set, -1));
    }
    return ready;
  }

  /** Gives up the sets that will have waited too long by this time. */
  void expire(long nowMs) {
    while (!sets.isEmpty() && sets.getFirst().header().receivedMs() < nowMs - MAX_WAIT_MS) {
      giveUpEldest();
    }
  }

  private void giveUpEldest() {
    account(sets.removeFirst(), -1);
    sender.count(ExporterCount.UNDECODED_SETS, 1);
  }

  private void account(Held set, int sign) {
    long size = sign * (long) (set.data().length + OVERHEAD);
    bytes += size;
    allowance.left -= size;
  }
}
