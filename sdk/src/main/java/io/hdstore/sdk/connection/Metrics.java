package io.hdstore.sdk.connection;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;

/** A client's counters and gauges, as Prometheus text for its program to publish. */
public final class Metrics {
  private record Metric(String name, String type, String help, LongSupplier value) {}

  private final List<Metric> metrics = new CopyOnWriteArrayList<>();

  /** A counter named {@code hd_sdk_NAME_total}. */
  public LongAdder counter(String name, String help) {
    LongAdder counter = new LongAdder();
    metrics.add(new Metric("hd_sdk_" + name + "_total", "counter", help, counter::sum));
    return counter;
  }

  /** A gauge named {@code hd_sdk_NAME}. */
  public void gauge(String name, String help, LongSupplier value) {
    metrics.add(new Metric("hd_sdk_" + name, "gauge", help, value));
  }

  public String text() {
    return metrics.stream()
        .map(
            metric ->
                "# HELP %1$s %2$s\n# TYPE %1$s %3$s\n%1$s %4$s\n"
                    .formatted(metric.name, metric.help, metric.type, metric.value.getAsLong()))
        .collect(Collectors.joining());
  }
}
