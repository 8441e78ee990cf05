package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;

/**
 * The count, sum and bounds of some values, and their mean and variance by Welford's method.
 *
 * <pre>
 * count:8  min:8  max:8  upper half of the sum:8  lower half:8  mean:8  squared deviations:8
 * </pre>
 */
public final class Moments {
  private final boolean real;
  private long count;

  /** The bounds of doubles are their ordered bits. */
  private long min = Long.MAX_VALUE;

  private long max = Long.MIN_VALUE;
  private long sumHigh;

  /** The whole sum, if it is a double's bits. */
  private long sumLow;

  private double mean;
  private double squares;

  Moments(boolean real) {
    this.real = real;
  }

  public long count() {
    return count;
  }

  public Value min() {
    return valueOf(min);
  }

  public Value max() {
    return valueOf(max);
  }

  public Value sum() {
    return real ? Value.of(Double.longBitsToDouble(sumLow)) : new Value.Whole(sumHigh, sumLow);
  }

  /** An infinite value makes Welford's mean NaN, where the sum still tells its sign. */
  public double mean() {
    return real && !Double.isFinite(mean) ? Double.longBitsToDouble(sumLow) / (double) count : mean;
  }

  /** The variance of a sample, which is NaN for one value. */
  public double variance() {
    return squares / (double) (count - 1);
  }

  void addWhole(long value) {
    addToSum(value >> 63, value);
    add(value, (double) value);
  }

  /** Finds the values' own mean and squared deviations, and then takes one step for them all. */
  void addWholes(long[] values, int from, int to, Extremes bounds) {
    long upper = 0;
    long lower = 0;
    for (int i = from; i < to; i++) {
      upper += values[i] >> 32;
      lower += values[i] & 0xffff_ffffL;
    }
    addToSum(upper >> 32, upper << 32);
    addToSum(0, lower);
    double theirMean = (0x1p32 * (double) upper + (double) lower) / (to - from);
    double theirSquares = 0;
    for (int i = from; i < to; i++) {
      double deviation = (double) values[i] - theirMean;
      theirSquares += deviation * deviation;
    }
    min = Math.min(min, bounds.min());
    max = Math.max(max, bounds.max());
    step(to - from, theirMean, theirSquares);
  }

  void addReal(double value) {
    addToSum(value);
    add(RealCoding.orderedBits(value + 0.0), value);
  }

  private void add(long ordered, double value) {
    min = Math.min(min, ordered);
    max = Math.max(max, ordered);
    double deviation = value - mean;
    // The reciprocal does not wait for the mean, as a division by the count would.
    mean += deviation * (1.0 / (double) ++count);
    squares += deviation * (value - mean);
  }

  void merge(ByteBuffer in) {
    long more = in.getLong();
    min = Math.min(min, in.getLong());
    max = Math.max(max, in.getLong());
    long high = in.getLong();
    if (real) {
      addToSum(in.getDouble());
    } else {
      addToSum(high, in.getLong());
    }
    step(more, in.getDouble(), in.getDouble());
  }

  /** Chan's form of Welford's step, for many values at once. */
  private void step(long more, double theirMean, double theirSquares) {
    if (more > 0) {
      double deviation = theirMean - mean;
      double share = (double) more / (double) (count + more);
      squares += theirSquares + (count == 0 ? 0 : deviation * deviation * (double) count * share);
      mean += deviation * share;
      count += more;
    }
  }

  void write(ByteSink sink) {
    for (long word : new long[] {count, min, max, sumHigh, sumLow}) {
      sink.writeLong(word);
    }
    sink.writeLong(Double.doubleToLongBits(mean));
    sink.writeLong(Double.doubleToLongBits(squares));
  }

  private void addToSum(long high, long low) {
    long sum = sumLow + low;
    sumHigh += high + (((sumLow & low) | ((sumLow | low) & ~sum)) >>> 63);
    sumLow = sum;
  }

  private void addToSum(double value) {
    sumLow = Double.doubleToRawLongBits(Double.longBitsToDouble(sumLow) + value);
  }

  private Value valueOf(long bound) {
    return real ? RealCoding.DOUBLES.value(bound) : Value.of(bound);
  }
}
