package io.hdstore.domain.statistics;

import io.hdstore.domain.encoding.ByteSink;
import java.nio.ByteBuffer;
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

  private long[] @Nullable [] runs = {};
  private int firstRun;
  private int usedRuns;

  interface Visitor {
    /** Returns whether to go on. */
    boolean visit(int bucket, long count);
  }

  void add(int bucket, long count) {
    run(bucket >> RUN_BITS)[bucket & (RUN - 1)] += count;
  }

  /** Visits the used buckets in rising order. */
  void forEach(Visitor visitor) {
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
    return 8L * runs.length + (16L + 8 * RUN) * usedRuns;
  }

  void write(ByteSink sink) {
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
    byte[] bytes = in.array();
    for (int left = in.getInt(); left > 0; left--) {
      long[] run = run(in.getInt());
      int width = in.get();
      long used = in.getLong();
      for (int part = 0; part < width; part++) {
        addBytes(
            run, used, bytes, in.arrayOffset() + in.position() + part, width, Byte.SIZE * part);
      }
      in.position(in.position() + width * Long.bitCount(used));
    }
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
    long[] run = new long[RUN];
    runs[number - firstRun] = run;
    usedRuns++;
    return run;
  }
}
