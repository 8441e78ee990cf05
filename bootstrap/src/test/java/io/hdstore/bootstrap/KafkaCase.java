package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** A topic, a group and a dataset of numbered records, all of one name that no other test has. */
final class KafkaCase {
  final KafkaBroker broker = KafkaBroker.shared();
  final String name = "t" + UUID.randomUUID().toString().substring(0, 8);
  private final Path scratch;

  KafkaCase(Path scratch) throws Exception {
    this.scratch = scratch;
  }

  static ConditionFactory soon() {
    return await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread();
  }

  static String record(long n) {
    return "{\"t\": %d, \"n\": %d}".formatted(1_700_000_000 + n / 1000, n);
  }

  static List<String> numbers(long from, long to) {
    return LongStream.range(from, to).mapToObj(Long::toString).toList();
  }

  static String header(ConsumerRecord<byte[], byte[]> letter, String name) {
    var header = letter.headers().lastHeader(name);
    return header == null ? null : new String(header.value(), UTF_8);
  }

  static List<String> problems(Web health) throws Exception {
    return Web.json(health.get("/health"))
        .path("problems")
        .valueStream()
        .map(JsonNode::asString)
        .toList();
  }

  String schema() {
    return schema(name);
  }

  static String schema(String name) {
    return """
    {"id": "%s", "time_index_field": "t", "fields": [
      {"name": "t", "type": "timestamp"},
      {"name": "n", "type": "uint32"},
      {"name": "note", "type": "string", "nullable": true}]}
    """
        .formatted(name);
  }

  /** The settings, as names and values, with a group that soon notices who comes and goes. */
  String[] settings(String format, String... properties) throws IOException {
    Path file = Files.createTempFile(scratch, "kafka", ".properties");
    Files.writeString(
        file,
        "session.timeout.ms=2000\nheartbeat.interval.ms=100\n" + String.join("\n", properties));
    return new String[] {
      "HD_KAFKA_BROKERS",
      broker.address(),
      "HD_KAFKA_GROUP",
      name,
      "HD_KAFKA_TOPICS",
      name + ":" + format + ":" + name,
      "HD_KAFKA_PROPERTIES_FILE",
      file.toString()
    };
  }

  /** A service that reads the topic's JSON into the dataset. */
  Product serve(Path folder) throws Exception {
    Product product = new Product(folder, settings("json"));
    product.api().post("/v1/datasets", schema());
    return product;
  }

  void send(int partition, String text) {
    send(partition, text.getBytes(UTF_8));
  }

  void send(int partition, byte[] value) {
    var _ = broker.producer().send(new ProducerRecord<>(name, partition, null, value));
  }

  void sendRecords(int partition, long from, long to) {
    LongStream.range(from, to).forEach(n -> send(partition, record(n)));
    broker.producer().flush();
  }

  List<String> stored(Web api) throws Exception {
    return api.lines("SELECT n FROM " + name + " ORDER BY n");
  }

  /** Waits until Kafka's own lag tools would show none. */
  void awaitNoLag() throws Exception {
    broker.producer().flush();
    try (var consumer = consumer()) {
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions(consumer, name));
      soon().untilAsserted(() -> assertThat(committed()).isEqualTo(ends));
    }
  }

  Map<TopicPartition, Long> committed() throws Exception {
    return broker
        .admin()
        .listConsumerGroupOffsets(name)
        .partitionsToOffsetAndMetadata()
        .get()
        .entrySet()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().offset()));
  }

  List<ConsumerRecord<byte[], byte[]>> deadLetters() {
    return read(name + ".dead-letters");
  }

  List<ConsumerRecord<byte[], byte[]>> read(String topic) {
    List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
    try (var consumer = consumer()) {
      consumer.assign(partitions(consumer, topic));
      var ends = consumer.endOffsets(consumer.assignment());
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        consumer.poll(Duration.ofMillis(100)).forEach(messages::add);
      }
    }
    return messages;
  }

  private KafkaConsumer<byte[], byte[]> consumer() {
    return new KafkaConsumer<>(
        Map.of(
            "bootstrap.servers",
            broker.address(),
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10),
        new ByteArrayDeserializer(),
        new ByteArrayDeserializer());
  }

  private static List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer, String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(each -> new TopicPartition(topic, each.partition()))
        .toList();
  }
}
