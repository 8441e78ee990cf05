package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The moments and the DDSketch of some longs or doubles. The sketch's buckets also give the log2
 * histogram, exactly. Its bytes are 1 for doubles or else 0, the moments, and the buckets' counts.
 */
public final class Distribution implements Sketch {
  private final boolean real;
  private final Moments moments;
  private final BucketCounts buckets = new BucketCounts();

  /**
   * The values from {@code from}, away from zero, up to twice that. Zero, each infinity and NaN
   * have a bin of their own.
   */
  public record Bin(Value from, long count) {}

  public Distribution(boolean real) {
    this.real = real;
    this.moments = new Moments(real);
  }

  public static Distribution read(byte[] bytes, int start) {
    Distribution distribution = new Distribution(bytes[start] != 0);
    distribution.merge(bytes, start);
    return distribution;
  }

  @Override
  public void add(long value) {
    if (real) {
      double number = Double.longBitsToDouble(value);
      moments.addReal(number);
      buckets.add(LogBuckets.ofReal(number), 1);
    } else {
      moments.addWhole(value);
      buckets.add(LogBuckets.ofWhole(value), 1);
    }
  }

  @Override
  public void addAll(long[] values, int from, int to) {
    if (real) {
      for (int i = from; i < to; i++) {
        add(values[i]);
      }
    } else if (from < to) {
      Extremes bounds = Extremes.of(values, from, to);
      moments.addWholes(values, from, to, bounds);
      int first = LogBuckets.ofWhole(bounds.min());
      int[] counts = new int[LogBuckets.ofWhole(bounds.max()) - first + 1];
      for (int i = from; i < to; i++) {
        counts[LogBuckets.ofWhole(values[i]) - first]++;
      }
      buckets.addAll(first, counts);
    }
  }

  @Override
  public void merge(byte[] bytes, int start) {
    ByteBuffer in = Sketch.reader(bytes, start + 1);
    moments.merge(in);
    buckets.merge(in);
  }

  @Override
  public void write(ByteSink sink) {
    sink.writeByte(real ? 1 : 0);
    moments.write(sink);
    buckets.write(sink);
  }

  @Override
  public boolean isEmpty() {
    return moments.count() == 0;
  }

  @Override
  public long heapBytes() {
    return 144 + buckets.heapBytes();
  }

  public boolean isReal() {
    return real;
  }

  public Moments moments() {
    return moments;
  }

  /** Within 1/128 of the exact quantile, and within the bounds. There must be values. */
  public Value quantile(Fraction fraction) {
    class Search implements BucketCounts.Visitor {
      long left = fraction.rankAmong(moments.count());
      int found;

      @Override
      public boolean visit(int bucket, long count) {
        found = bucket;
        left -= count;
        return left > 0;
      }
    }
    Search search = new Search();
    buckets.forEach(search);
    return fraction.estimate(
        LogBuckets.innermost(search.found, real), moments.min(), moments.max());
  }

  /** The bins that hold values, in rising order. */
  public List<Bin> log2Histogram() {
    List<Bin> bins = new ArrayList<>();
    buckets.forEach(
        (bucket, count) -> {
          Value from = powerOfTwoWithin(LogBuckets.innermost(bucket, real));
          boolean same = !bins.isEmpty() && bins.getLast().from().equals(from);
          return bins.add(new Bin(from, count + (same ? bins.removeLast().count() : 0)));
        });
    return bins;
  }

  private static Value powerOfTwoWithin(Value value) {
    if (value instanceof Value.Whole whole) {
      BigInteger number = whole.toBigInteger();
      return Value.Whole.of(
          BigInteger.valueOf(number.signum()).shiftLeft(number.abs().bitLength() - 1));
    }
    double number = ((Value.Real) value).value();
    double magnitude = Math.abs(number);
    double power =
        magnitude < Double.MIN_NORMAL
            ? Double.longBitsToDouble(Long.highestOneBit(Double.doubleToLongBits(magnitude)))
            : Math.scalb(1.0, Math.getExponent(magnitude));
    return Double.isFinite(number) ? Value.of(Math.copySign(power, number)) : value;
  }
}
