package io.hdstore.adapters.kafka;

import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;

/** The input's metrics. */
final class Figures {
  private static final String PREFIX = "hdstore_kafka_";
  private static final String TOPIC = "topic";

  private final Counter messages;
  private final Counter records;
  private final Counter lost;

  /**
   * @param lags of the partitions that this process reads
   */
  Figures(PrometheusRegistry registry, List<Feed> feeds, Supplier<Map<TopicPartition, Long>> lags) {
    messages =
        counter(
            registry,
            "messages",
            "Messages that were read, by what became of them",
            TOPIC,
            "outcome");
    records = counter(registry, "records", "Records that were stored", TOPIC);
    lost =
        counter(
            registry, "lost_offsets", "Offsets that Kafka removed before they were read", TOPIC);
    GaugeWithCallback.builder()
        .name(PREFIX + "lag")
        .help("Offsets from the ledger's position to the partition's end")
        .labelNames(TOPIC, "partition")
        .callback(
            out ->
                lags.get()
                    .forEach(
                        (partition, lag) ->
                            out.call(
                                lag.doubleValue(),
                                partition.topic(),
                                Integer.toString(partition.partition()))))
        .register(registry);
    feeds.forEach(feed -> written(feed.topic(), new Outcome(0, 0, 0, 0, 0)));
  }

  /** What one write did with its messages. */
  record Outcome(long stored, long empty, long refused, long records, long lostOffsets) {}

  void written(String topic, Outcome outcome) {
    messages.labelValues(topic, "stored").inc(outcome.stored);
    messages.labelValues(topic, "empty").inc(outcome.empty);
    messages.labelValues(topic, "dead_lettered").inc(outcome.refused);
    records.labelValues(topic).inc(outcome.records);
    lost.labelValues(topic).inc(outcome.lostOffsets);
  }

  private static Counter counter(
      PrometheusRegistry registry, String name, String help, String... labels) {
    return Counter.builder()
        .name(PREFIX + name)
        .help(help)
        .labelNames(labels)
        .withoutExemplars()
        .register(registry);
  }
}
