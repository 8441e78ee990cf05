package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A histogram over time, with the finest bins of its scale of which {@link #MAX_BINS} reach from
 * the first time to the last. Bins start at multiples of their width, and their counts are exact.
 *
 * <pre>
 * scale:1  the width's place in the scale:1  first bin's start / width:8  the bins' counts
 * </pre>
 */
public final class Timeline implements Sketch {
  public static final int MAX_BINS = 40;

  private final TimeScale scale;
  private long[] counts = new long[MAX_BINS];
  private int level;
  private long width = 1;
  private long first;
  private int bins;

  public Timeline(TimeScale scale) {
    this.scale = scale;
  }

  @SuppressWarnings("EnumOrdinal") // The order of scales is part of the file format.
  public static Timeline read(byte[] bytes, int start) {
    Timeline timeline = new Timeline(TimeScale.values()[bytes[start]]);
    timeline.merge(bytes, start);
    return timeline;
  }

  /** Where the first bin starts, which for the least longs is below them all. */
  public Value.Whole start() {
    return new Value.Whole(Math.multiplyHigh(first, width), first * width);
  }

  public long width() {
    return width;
  }

  public long[] counts() {
    return Arrays.copyOf(counts, bins);
  }

  @Override
  public void add(long time) {
    addToBin(Math.floorDiv(time, width), 1);
  }

  @Override
  public void addAll(long[] times, int from, int to) {
    if (from == to) {
      return;
    }
    Extremes bounds = Extremes.of(times, from, to);
    addToBin(Math.floorDiv(bounds.min(), width), 0);
    addToBin(Math.floorDiv(bounds.max(), width), 0);
    // Neighbours mostly share a bin, which spares the division.
    for (int start = from, end; start < to; start = end) {
      long bin = Math.floorDiv(times[start], width);
      long offset = times[start] - bin * width;
      end = start + 1;
      while (end < to && isInBin(times[end], times[start], offset)) {
        end++;
      }
      counts[(int) (bin - first)] += end - start;
    }
  }

  @Override
  public void merge(byte[] bytes, int start) {
    int otherLevel = bytes[start + 1];
    while (level < otherLevel) {
      coarsen();
    }
    ByteBuffer in = Sketch.reader(bytes, start + 2);
    long otherFirst = in.getLong();
    BucketCounts others = new BucketCounts();
    others.merge(in);
    others.forEach(
        (bin, count) -> {
          addToBin(Math.floorDiv(otherFirst + bin, width / scale.width(otherLevel)), count);
          return true;
        });
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public void write(ByteSink sink) {
    sink.writeByte(scale.ordinal());
    sink.writeByte(level);
    sink.writeLong(first);
    BucketCounts used = new BucketCounts();
    for (int bin = 0; bin < bins; bin++) {
      used.add(bin, counts[bin]);
    }
    used.write(sink);
  }

  @Override
  public boolean isEmpty() {
    return bins == 0;
  }

  @Override
  public long heapBytes() {
    return 64 + 8L * MAX_BINS;
  }

  /** Whether a time is in the bin of another, which lies so far into it. */
  private boolean isInBin(long time, long other, long offset) {
    return (time ^ other) >= 0 && Long.compareUnsigned(time - other + offset, width) < 0;
  }

  private void addToBin(long bin, long count) {
    if (bin >= first && Long.compareUnsigned(bin - first, bins) < 0) {
      counts[(int) (bin - first)] += count;
    } else {
      addOutside(bin, count);
    }
  }

  private void addOutside(long bin, long count) {
    if (bins == 0) {
      first = bin;
      bins = 1;
    }
    long least = Math.min(first, bin);
    long span = Math.max(first + bins - 1, bin) - least;
    if (Long.compareUnsigned(span, MAX_BINS) >= 0) {
      addToBin(Math.floorDiv(bin, coarsen()), count);
      return;
    }
    int shift = (int) (first - least);
    System.arraycopy(counts, 0, counts, shift, bins);
    Arrays.fill(counts, 0, shift, 0);
    first = least;
    bins = (int) span + 1;
    counts[(int) (bin - least)] += count;
  }

  /** Takes the next width, and returns how many of the old bins make a new one. */
  private long coarsen() {
    long ratio = scale.width(++level) / width;
    long newFirst = Math.floorDiv(first, ratio);
    long[] coarser = new long[MAX_BINS];
    int last = -1;
    for (int bin = 0; bin < bins; bin++) {
      last = (int) (Math.floorDiv(first + bin, ratio) - newFirst);
      coarser[last] += counts[bin];
    }
    counts = coarser;
    width *= ratio;
    first = newFirst;
    bins = last + 1;
    return ratio;
  }
}
