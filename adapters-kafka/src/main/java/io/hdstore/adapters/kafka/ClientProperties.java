package io.hdstore.adapters.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The properties of Kafka's clients: our defaults, the user's, and those that are fixed. */
public final class ClientProperties {
  private static final Map<String, String> CONSUMER_DEFAULTS =
      Map.of(
          "isolation.level", "read_committed",
          "allow.auto.create.topics", "false",
          "max.poll.records", "8192",
          "max.partition.fetch.bytes", "4194304",
          "fetch.max.bytes", "16777216",
          "receive.buffer.bytes", "-1",
          // A partition that resumes waits for the fetch of its idle neighbours to end.
          "fetch.max.wait.ms", "100");
  private static final Map<String, String> CONSUMER_RULES =
      Map.of(
          "enable.auto.commit", "false",
          "auto.offset.reset", "none",
          "interceptor.classes", "",
          "key.deserializer", ByteArrayDeserializer.class.getName(),
          "value.deserializer", ByteArrayDeserializer.class.getName());
  private static final Map<String, String> PRODUCER_RULES =
      Map.of(
          "acks", "all",
          "key.serializer", ByteArraySerializer.class.getName(),
          "value.serializer", ByteArraySerializer.class.getName());

  private final String group;
  private final Map<String, String> given = new HashMap<>(Map.of("client.id", "hdstore"));

  /**
   * @throws IllegalArgumentException if a property cannot be used
   */
  public ClientProperties(String brokers, String group, Map<String, String> properties) {
    this.group = group;
    given.putAll(properties);
    given.put("bootstrap.servers", brokers);
    given.put("group.id", group);
    given.putAll(CONSUMER_RULES);
    given.putAll(PRODUCER_RULES);
    properties.forEach(
        (name, value) -> {
          if (name.equals("transactional.id")
              || !value.strip().equals(Objects.requireNonNull(given.get(name)).strip())) {
            throw new IllegalArgumentException(name + " cannot be chosen here; leave it out");
          }
        });
    try {
      var _ = new ConsumerConfig(consumer(""));
      var _ = new ProducerConfig(producer());
      var _ = new AdminClientConfig(admin());
    } catch (ConfigException invalid) {
      throw new IllegalArgumentException(invalid.getMessage(), invalid);
    }
  }

  public String group() {
    return group;
  }

  /** Each topic has a consumer of its own, and no two members may share a name. */
  Map<String, Object> consumer(String topic) {
    Map<String, Object> properties = over(CONSUMER_DEFAULTS);
    properties.computeIfPresent("client.id", (_, name) -> name + "-" + topic);
    properties.computeIfPresent("group.instance.id", (_, name) -> name + "-" + topic);
    if (!given.getOrDefault("group.protocol", "").strip().equalsIgnoreCase("consumer")) {
      // Partitions that stay with their consumer then go on through a rebalance.
      properties.putIfAbsent(
          "partition.assignment.strategy", CooperativeStickyAssignor.class.getName());
    }
    return properties;
  }

  /**
   * A new topic can refuse the first batch for good, once a second has overtaken it (KAFKA-15591).
   */
  Map<String, Object> producer() {
    return over(Map.of("max.block.ms", "10000", "max.in.flight.requests.per.connection", "1"));
  }

  Map<String, Object> admin() {
    return over(Map.of());
  }

  private Map<String, Object> over(Map<String, String> defaults) {
    Map<String, Object> properties = new HashMap<>(defaults);
    properties.putAll(given);
    return properties;
  }
}
