package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.adapters.collector.exporter.Tally;
import io.hdstore.domain.flow.ExporterCount;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;

/** The exporters' tallies as metrics. They are read at each scrape, so they end with a tally. */
final class ExporterMetrics {
  private static final String PREFIX = "hdstore_exporter_";
  private static final String LABEL = "exporter";

  private ExporterMetrics() {}

  static void register(Exporters exporters, PrometheusRegistry registry) {
    for (ExporterCount count : ExporterCount.values()) {
      CounterWithCallback.builder()
          .name(PREFIX + count.label())
          .help(count.purpose())
          .labelNames(LABEL)
          .callback(
              out ->
                  exporters
                      .tallies()
                      .forEach(tally -> out.call((double) tally.total(count), label(tally))))
          .register(registry);
    }
    gauge(
        "last_seen_seconds",
        "When its latest datagram arrived",
        exporters,
        registry,
        tally ->
            tally.lastSeenMs() == 0
                ? OptionalLong.empty()
                : OptionalLong.of(tally.lastSeenMs() / 1000));
    gauge(
        "clock_skew_seconds",
        "How far its clock is ahead",
        exporters,
        registry,
        Tally::clockSkewSeconds);
  }

  private static void gauge(
      String name,
      String help,
      Exporters exporters,
      PrometheusRegistry registry,
      Function<Tally, OptionalLong> reading) {
    GaugeWithCallback.builder()
        .name(PREFIX + name)
        .help(help)
        .labelNames(LABEL)
        .callback(
            out -> {
              for (Tally tally : exporters.tallies()) {
                reading.apply(tally).ifPresent(value -> out.call((double) value, label(tally)));
              }
            })
        .register(registry);
  }

  private static String label(Tally tally) {
    return Objects.toString(tally.address(), "other");
  }
}
