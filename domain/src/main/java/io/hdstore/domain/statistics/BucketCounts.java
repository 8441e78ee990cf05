package io.hdstore.domain.statistics;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A count for each numbered bucket, in runs of 64 buckets that exist once one of them is used.
 *
 * <pre>
 * runs:4  for each run, rising:  number:4  width:1  used buckets:8  their counts, in width bytes
 * </pre>
 */
final class BucketCounts {
  private static final int RUN_BITS = 6;
  private static final int RUN = 1 << RUN_BITS;
  private static final int SPARE_RUNS = 4;

  /** No value's bucket lies in a run that is further from zero. */
  private static final int MAX_RUN = (LogBuckets.ofReal(Double.NaN) >> RUN_BITS) + 1;

  private static final int[] NO_COUNTS = new int[RUN];

  /** A run with this many used buckets lists them all, so that they are added eight at a time. */
  private static final int DENSE = 16;

  /**
   * Behind a run's counts lie 16-bit lanes, four in a long, that gather the bytes of dense runs.
   */
  private static final int LANE_WORDS = RUN / 4;

  private static final int MERGES_THAT_FIT_A_LANE = 0xffff / 0xff;
  private static final long EVEN_BYTES = 0x00ff_00ff_00ff_00ffL;

  private long[] @Nullable [] runs = {};
  private int firstRun;
  private int usedRuns;
  private int mergesInLanes;

  interface Visitor {
    /** Returns whether to go on. */
    boolean visit(int bucket, long count);
  }

  void add(int bucket, long count) {
    run(bucket >> RUN_BITS)[bucket & (RUN - 1)] += count;
  }

  /**
   * Adds 1 to each of some buckets. If they lie close together, a plain array counts them first.
   */
  void addEach(int[] buckets) {
    int first = Integer.MAX_VALUE;
    int last = Integer.MIN_VALUE;
    for (int bucket : buckets) {
      first = Math.min(first, bucket);
      last = Math.max(last, bucket);
    }
    if (last - first > buckets.length) {
      for (int bucket : buckets) {
        add(bucket, 1);
      }
      return;
    }
    int[] counts = new int[last - first + 1];
    for (int bucket : buckets) {
      counts[bucket - first]++;
    }
    addAll(first, counts);
  }

  /** Adds to the buckets from {@code first} on. */
  void addAll(int first, int[] counts) {
    for (int from = 0, to; from < counts.length; from = to) {
      int place = (first + from) & (RUN - 1);
      to = Math.min(counts.length, from + RUN - place);
      if (!Arrays.equals(counts, from, to, NO_COUNTS, 0, to - from)) {
        long[] run = run((first + from) >> RUN_BITS);
        for (int i = from; i < to; i++) {
          run[place + i - from] += counts[i];
        }
      }
    }
  }

  /** Visits the used buckets in rising order. */
  void forEach(Visitor visitor) {
    emptyLanes();
    for (int i = 0; i < runs.length; i++) {
      long[] run = runs[i];
      for (int place = 0; run != null && place < RUN; place++) {
        if (run[place] != 0 && !visitor.visit((firstRun + i) * RUN + place, run[place])) {
          return;
        }
      }
    }
  }

  long heapBytes() {
    return 8L * runs.length + (16L + 8 * (RUN + LANE_WORDS)) * usedRuns;
  }

  void write(ByteSink sink) {
    emptyLanes();
    sink.writeInt(usedRuns);
    byte[] counts = new byte[Long.BYTES * (RUN + 1)];
    for (int i = 0; i < runs.length; i++) {
      long[] run = runs[i];
      if (run != null) {
        sink.writeInt(firstRun + i);
        writeRun(run, counts, sink);
      }
    }
  }

  private static void writeRun(long[] run, byte[] counts, ByteSink sink) {
    long used = 0;
    long allBits = 0;
    for (int place = 0; place < RUN; place++) {
      used |= (-run[place] >>> 63) << place;
      allBits |= run[place];
    }
    int width = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(allBits), Byte.SIZE);
    used = width == 1 && Long.bitCount(used) >= DENSE ? -1 : used;
    ByteBuffer out = Sketch.reader(counts, 0);
    int size = 0;
    for (long left = used; left != 0; left &= left - 1, size += width) {
      out.putLong(size, run[Long.numberOfTrailingZeros(left)]);
    }
    sink.writeByte(width);
    sink.writeLong(used);
    sink.writeBytes(counts, 0, size);
  }

  void merge(ByteBuffer in) {
    if (mergesInLanes == MERGES_THAT_FIT_A_LANE) {
      emptyLanes();
    }
    mergesInLanes++;
    byte[] bytes = in.array();
    for (int left = in.getInt(); left > 0; left--) {
      int number = in.getInt();
      ByteSource.checkStored(Math.abs((long) number), MAX_RUN, "a run of buckets");
      long[] run = run(number);
      int width = ByteSource.checkStored(in.get(), Long.BYTES, "a width of counts");
      long used = in.getLong();
      if (used == -1 && width == 1) {
        addToLanes(run, in);
      } else {
        for (int part = 0; part < width; part++) {
          addBytes(
              run, used, bytes, in.arrayOffset() + in.position() + part, width, Byte.SIZE * part);
        }
      }
      in.position(in.position() + width * Long.bitCount(used));
    }
  }

  private static void addToLanes(long[] run, ByteBuffer in) {
    int start = in.position();
    for (int word = 0; word < RUN / Long.BYTES; word++) {
      long eight = in.getLong(start + Long.BYTES * word);
      run[RUN + 2 * word] += eight & EVEN_BYTES;
      run[RUN + 2 * word + 1] += eight >>> Byte.SIZE & EVEN_BYTES;
    }
  }

  private void emptyLanes() {
    for (int i = 0; mergesInLanes > 0 && i < runs.length; i++) {
      long[] run = runs[i];
      for (int word = 0; run != null && word < LANE_WORDS; word++) {
        int place = Long.BYTES * (word / 2) + word % 2;
        for (long lanes = run[RUN + word]; lanes != 0; lanes >>>= Short.SIZE, place += 2) {
          run[place] += lanes & 0xffff;
        }
        run[RUN + word] = 0;
      }
    }
    mergesInLanes = 0;
  }

  /** Adds one byte of each count. Most have no other. */
  private static void addBytes(long[] run, long used, byte[] bytes, int from, int step, int shift) {
    int at = from;
    for (long left = used; left != 0; left &= left - 1, at += step) {
      run[Long.numberOfTrailingZeros(left) & (RUN - 1)] += (bytes[at] & 0xffL) << shift;
    }
  }

  private long[] run(int number) {
    int index = number - firstRun;
    long[] run = index >= 0 && index < runs.length ? runs[index] : null;
    return run != null ? run : newRun(number);
  }

  private long[] newRun(int number) {
    if (runs.length == 0) {
      firstRun = number;
    }
    if (number < firstRun || number >= firstRun + runs.length) {
      int first = Math.min(firstRun, number - SPARE_RUNS);
      long[] @Nullable [] wider =
          new long[Math.max(firstRun + runs.length, number + SPARE_RUNS) - first][];
      System.arraycopy(runs, 0, wider, firstRun - first, runs.length);
      runs = wider;
      firstRun = first;
    }
    long[] run = new long[RUN + LANE_WORDS];
    runs[number - firstRun] = run;
    usedRuns++;
    return run;
  }
}
