package io.hdstore.domain.statistics;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds exact quantiles in little memory. It keeps a few values as they are, and of many only the
 * counts in buckets. A second reading then keeps the values of the buckets that hold the quantiles.
 */
public final class Ranks implements Sketch {
  private static final int MAX_KEPT = 1024;

  /** A double's bucket is its sign, its exponent and the first six bits after the point. */
  private static final int DROPPED_BITS = 46;

  /** Whole numbers nearer than this to the origin have a bucket each. */
  private static final int EXACT_BUCKETS = 128;

  private final boolean real;
  private final long origin;

  /** The buckets whose values a second reading keeps, rising. It is null in the first. */
  private final int @Nullable [] wanted;

  private long[] kept = {};
  private int size;
  private @Nullable BucketCounts buckets;
  private long counted;

  /** A rank's bucket, how many values that holds, and how many of those lie before the rank. */
  private record Place(int bucket, long count, long within) {}

  /**
   * @param origin for whole numbers: the one nearest to zero within their bounds
   */
  public Ranks(boolean real, long origin) {
    this(real, origin, null);
  }

  private Ranks(boolean real, long origin, int @Nullable [] wanted) {
    this.real = real;
    this.origin = origin;
    this.wanted = wanted;
  }

  @Override
  public void add(long value) {
    addCode(codeOf(value));
  }

  @Override
  public void addAll(long[] values, int from, int to) {
    int next = from;
    while (buckets == null && next < to) {
      add(values[next++]);
    }
    if (buckets != null && next < to) {
      int[] numbers = new int[to - next];
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = bucketOf(codeOf(values[next + i]));
      }
      buckets.addEach(numbers);
      counted += numbers.length;
    }
  }

  @Override
  public void merge(byte[] bytes, int start) {
    ByteBuffer in = Sketch.reader(bytes, start);
    for (int left = in.getInt(); left > 0; left--) {
      addCode(in.getLong());
    }
    long inBuckets = in.getLong();
    if (inBuckets > 0) {
      countKept().merge(in);
      counted += inBuckets;
    }
  }

  @Override
  public void write(ByteSink sink) {
    sink.writeInt(size);
    for (int i = 0; i < size; i++) {
      sink.writeLong(kept[i]);
    }
    sink.writeLong(counted);
    if (buckets != null) {
      buckets.write(sink);
    }
  }

  @Override
  public boolean isEmpty() {
    return count() == 0;
  }

  @Override
  public long heapBytes() {
    return 80 + 8L * kept.length + (buckets == null ? 0 : buckets.heapBytes());
  }

  public long count() {
    return size + counted;
  }

  /** The ranges of values to read again for these ranks, counted from 0. There may be none. */
  public List<Range> rangesAgain(long[] ranks) {
    return unknown(placesOf(ranks)).stream().map(place -> rangeOf(place.bucket())).toList();
  }

  /** Makes what takes the same values again, and keeps those that may be at the ranks. */
  public Supplier<Ranks> again(long[] ranks) {
    int[] unknown = unknown(placesOf(ranks)).stream().mapToInt(Place::bucket).toArray();
    return () -> new Ranks(real, origin, unknown);
  }

  /**
   * The values at the ranks, as whole numbers or as the ordered bits of doubles.
   *
   * @param second the second reading, or this one if none was needed
   */
  public long[] at(long[] ranks, Ranks second) {
    if (buckets == null) {
      Arrays.sort(kept, 0, size);
      return Arrays.stream(ranks).map(rank -> kept[(int) rank]).toArray();
    }
    List<Place> places = placesOf(ranks);
    List<Place> read = unknown(places);
    Arrays.sort(second.kept, 0, second.size);
    long[] found = new long[ranks.length];
    for (int i = 0; i < found.length; i++) {
      Place place = places.get(i);
      long before =
          read.stream().filter(it -> it.bucket() < place.bucket()).mapToLong(Place::count).sum();
      found[i] =
          isExact(place) ? origin + place.bucket() : second.kept[(int) (before + place.within())];
    }
    return found;
  }

  private long codeOf(long value) {
    return real ? RealCoding.orderedBits(Double.longBitsToDouble(value) + 0.0) : value;
  }

  private void addCode(long code) {
    if (buckets != null) {
      buckets.add(bucketOf(code), 1);
      counted++;
    } else if (wanted == null || isWanted(wanted, bucketOf(code))) {
      if (size == kept.length) {
        kept = Arrays.copyOf(kept, Math.max(4, 2 * size));
      }
      kept[size++] = code;
      if (wanted == null && size == MAX_KEPT) {
        var _ = countKept();
      }
    }
  }

  private static boolean isWanted(int[] wanted, int bucket) {
    for (int each : wanted) {
      if (each == bucket) {
        return true;
      }
    }
    return false;
  }

  private BucketCounts countKept() {
    BucketCounts counts = buckets == null ? new BucketCounts() : buckets;
    for (int i = 0; i < size; i++) {
      counts.add(bucketOf(kept[i]), 1);
    }
    buckets = counts;
    counted += size;
    kept = new long[0];
    size = 0;
    return counts;
  }

  private int bucketOf(long code) {
    return real ? (int) (code >> DROPPED_BITS) : LogBuckets.ofWhole(code - origin);
  }

  /** At either end of all numbers, the range is open. */
  private Range rangeOf(int bucket) {
    if (real) {
      double low = RealCoding.DOUBLES.real((long) bucket << DROPPED_BITS);
      double beyond = RealCoding.DOUBLES.real((bucket + 1L) << DROPPED_BITS);
      return new Range(
          Double.isNaN(low) && bucket < 0 ? null : Value.of(low), true, Value.of(beyond), true);
    }
    long inner = origin + LogBuckets.innermostWhole(bucket);
    long beyond = origin + LogBuckets.innermostWhole(bucket + Integer.signum(bucket));
    return bucket > 0
        ? new Range(Value.of(inner), true, beyond > inner ? Value.of(beyond) : null, false)
        : new Range(beyond < inner ? Value.of(beyond) : null, false, Value.of(inner), true);
  }

  private boolean isExact(Place place) {
    return !real && Math.abs(place.bucket()) < EXACT_BUCKETS;
  }

  /** One place for each bucket that does not tell its values. */
  private List<Place> unknown(List<Place> places) {
    Map<Integer, Place> byBucket = new TreeMap<>();
    places.stream().filter(place -> !isExact(place)).forEach(it -> byBucket.put(it.bucket(), it));
    return List.copyOf(byBucket.values());
  }

  /** None while the values are kept. */
  private List<Place> placesOf(long[] ranks) {
    List<Place> places = new ArrayList<>();
    for (int i = 0; buckets != null && i < ranks.length; i++) {
      long[] left = {ranks[i]};
      buckets.forEach(
          (bucket, count) -> {
            if (left[0] < count) {
              places.add(new Place(bucket, count, left[0]));
            }
            left[0] -= count;
            return left[0] >= 0;
          });
    }
    return places;
  }
}
