package io.hdstore.adapters.storage.file;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * How many frames of a shared file belong to each dataset, so that damage can be pinned on some.
 * Its size is fixed: datasets fall into 64 slots, and the few that share one share their fate.
 */
public final class Tally {
  private static final int SLOTS = Long.SIZE;
  public static final int BYTES = SLOTS * Integer.BYTES;
  public static final Tally EMPTY = new Tally(new int[SLOTS]);

  /** A set of slots has a bit for each. */
  public static final long ALL_SLOTS = -1;

  private final int[] counts;

  private Tally(int[] counts) {
    this.counts = counts;
  }

  public static Tally read(ByteSource source) {
    return new Tally(IntStream.generate(source::readInt).limit(SLOTS).toArray());
  }

  public static boolean isAmong(String datasetId, long slots) {
    return (slots >>> slotOf(datasetId) & 1) != 0;
  }

  public void write(ByteSink sink) {
    Arrays.stream(counts).forEach(sink::writeInt);
  }

  /** With further frames, whose payloads each begin with a dataset's ID. */
  public Tally plus(List<MemorySegment> payloads) {
    int[] more = counts.clone();
    payloads.forEach(payload -> more[slotOf(Frames.readText(new ByteSource(payload)))]++);
    return new Tally(more);
  }

  /** The slots in which the two differ. */
  public long differences(Tally other) {
    return IntStream.range(0, SLOTS)
        .filter(slot -> counts[slot] != other.counts[slot])
        .mapToLong(slot -> 1L << slot)
        .sum();
  }

  private static int slotOf(String datasetId) {
    byte[] name = datasetId.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8);
    return Frames.checksum(MemorySegment.ofArray(name)) & (SLOTS - 1);
  }
}
