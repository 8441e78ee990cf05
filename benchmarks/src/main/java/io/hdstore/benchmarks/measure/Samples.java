package io.hdstore.benchmarks.measure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;

/** Measured times, in milliseconds. */
public final class Samples {
  private final List<Double> millis = new ArrayList<>();

  /** Work that is timed. */
  public interface Action {
    void run() throws Exception;
  }

  public static double millisOf(Action action) throws Exception {
    long start = System.nanoTime();
    action.run();
    return (System.nanoTime() - start) / 1e6;
  }

  public static double geometricMean(DoubleStream values) {
    return Math.exp(values.map(Math::log).average().orElse(Double.NaN));
  }

  public synchronized void add(double sample) {
    millis.add(sample);
  }

  public synchronized int count() {
    return millis.size();
  }

  public double median() {
    return percentile(50);
  }

  /** The least sample that this share of the samples does not exceed, or NaN if there is none. */
  public synchronized double percentile(int percent) {
    Collections.sort(millis);
    return millis.isEmpty()
        ? Double.NaN
        : millis.get(Math.ceilDiv(millis.size() * percent, 100) - 1);
  }
}
