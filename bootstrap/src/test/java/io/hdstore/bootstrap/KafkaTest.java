package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.KafkaCase.header;
import static io.hdstore.bootstrap.KafkaCase.numbers;
import static io.hdstore.bootstrap.KafkaCase.problems;
import static io.hdstore.bootstrap.KafkaCase.record;
import static io.hdstore.bootstrap.KafkaCase.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.duckdb.files.JsonMessages;
import io.hdstore.adapters.kafka.KafkaInput;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.schema.SchemaJson;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Kafka input in one process, against a real broker. */
@Timeout(300)
class KafkaTest {
  @TempDir Path scratch;
  private KafkaCase topic;
  private KafkaBroker broker;
  private Path data;

  @BeforeEach
  void prepare() throws Exception {
    topic = new KafkaCase(scratch);
    broker = topic.broker;
    data = scratch.resolve("data");
  }

  @Test
  void badMessagesAreSetAsideWholeWithTheirPlaceAndReason() throws Exception {
    broker.create(topic.name, 2, Map.of("max.message.bytes", "8000000"));
    String huge = "{\"t\": 1, \"n\": 1, \"note\": \"" + "x".repeat(3_000_000) + "\"}";
    topic.sendRecords(1, 0, 500);
    var keyed =
        new ProducerRecord<>(
            topic.name, 1, "key".getBytes(UTF_8), "{\"t\": 1, \"n\": -1}".getBytes(UTF_8));
    keyed.headers().add("trace", "abc".getBytes(UTF_8));
    broker.producer().send(keyed).get();
    topic.send(1, record(9999) + "\n{\"t\": 1, \"n\": 1, \"colour\": 3}");
    topic.send(1, huge);
    broker
        .producer()
        .send(new ProducerRecord<>(topic.name, 1, new byte[2_000_000], "?".getBytes(UTF_8)))
        .get();
    topic.send(1, (byte[]) null);
    topic.send(1, "[" + record(500) + "," + record(501) + "]");
    topic.sendRecords(0, 502, 1000);
    try (Product product = topic.serve(data)) {
      topic.awaitNoLag();
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 1000));
      assertThat(problems(product.health())).contains("kafka_bad_messages");
      assertThat(
              Stream.of("stored", "empty", "dead_lettered")
                  .map(outcome -> messages(product, outcome)))
          .containsExactly(999.0, 1.0, 4.0);
    }
    Map<String, List<ConsumerRecord<byte[], byte[]>>> letters =
        topic.deadLetters().stream()
            .collect(Collectors.groupingBy(each -> header(each, "hdstore.offset")));
    assertThat(letters).containsOnlyKeys("500", "501", "502", "503");
    assertThat(letters.get("500"))
        .singleElement()
        .satisfies(
            letter -> {
              assertThat(letter.key()).isEqualTo(keyed.key());
              assertThat(letter.value()).isEqualTo(keyed.value());
              assertThat(
                      Stream.of("trace", "hdstore.topic", "hdstore.partition", "hdstore.reason")
                          .map(name -> header(letter, name)))
                  .containsExactly(
                      "abc",
                      topic.name,
                      "1",
                      "Cannot load the message, line 1: \"-1\" does not fit n (uint32)");
            });
    assertThat(header(letters.get("501").getFirst(), "hdstore.reason"))
        .contains("line 2: \"colour\" is not a field");
    byte[] joined = new byte[huge.length()];
    for (var part : letters.get("502")) {
      int start = Integer.parseInt(header(part, "hdstore.bytes").split("-", 2)[0]);
      System.arraycopy(part.value(), 0, joined, start, part.value().length);
    }
    assertThat(Arrays.equals(joined, huge.getBytes(UTF_8))).isTrue();
    assertThat(header(letters.get("503").getFirst(), "hdstore.omitted")).isEqualTo("key,headers");
  }

  @Test
  void onlyCommittedTransactionsAreStoredInEveryCompression() throws Exception {
    broker.create(topic.name, 1, Map.of());
    int next = 0;
    for (String codec : List.of("gzip", "snappy", "lz4", "zstd")) {
      try (var producer =
          broker.producer(Map.of("transactional.id", topic.name, "compression.type", codec))) {
        producer.initTransactions();
        producer.beginTransaction();
        for (int i = 0; i < 100; i++) {
          var _ = producer.send(new ProducerRecord<>(topic.name, record(next++).getBytes(UTF_8)));
        }
        producer.commitTransaction();
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(topic.name, record(9999).getBytes(UTF_8))).get();
        producer.abortTransaction();
      }
    }
    try (Product product = topic.serve(data)) {
      topic.awaitNoLag();
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 400));
    }
  }

  @Test
  void theHolesOfACompactedTopicAreNoLoss() throws Exception {
    broker.create(
        topic.name,
        1,
        Map.of("cleanup.policy", "compact", "segment.ms", "1", "min.cleanable.dirty.ratio", "0"));
    long millis = System.currentTimeMillis() - 1000;
    for (int n : List.of(100, 101, 0, 1, 2)) {
      millis += 10;
      byte[] key = {(byte) (n % 100)};
      broker
          .producer()
          .send(new ProducerRecord<>(topic.name, 0, millis, key, record(n).getBytes(UTF_8)))
          .get();
    }
    soon().until(() -> topic.read(topic.name).size() == 3);
    try (Product product = topic.serve(data)) {
      topic.awaitNoLag();
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 3));
      assertThat(problems(product.health())).doesNotContain("kafka_messages_lost");
    }
  }

  @Test
  void aRestoredStoreReadsOnFromItsLedgerAndTellsWhatKafkaNoLongerHas() throws Exception {
    broker.create(topic.name, 1, Map.of());
    Path backup = scratch.resolve("backup");
    topic.sendRecords(0, 0, 100);
    try (Product _ = topic.serve(data)) {
      topic.awaitNoLag();
      assertThat(Outcome.of("backup", backup, "--data", data).status()).isZero();
      topic.sendRecords(0, 100, 300);
      topic.awaitNoLag();
    }
    assertThat(
            broker
                .admin()
                .describeConsumerGroups(List.of(topic.name))
                .all()
                .get()
                .get(topic.name)
                .members())
        .as("a clean stop leaves the group")
        .isEmpty();
    broker
        .admin()
        .deleteRecords(Map.of(new TopicPartition(topic.name, 0), RecordsToDelete.beforeOffset(130)))
        .all()
        .get();
    Path restored = scratch.resolve("restored");
    assertThat(Outcome.of("restore", backup, "--data", restored).status()).isZero();
    try (Product product = topic.serve(restored)) {
      soon()
          .until(
              () ->
                  product
                          .health()
                          .metric("hdstore_kafka_lost_offsets_total{topic=\"" + topic.name + "\"}")
                      == 30);
      soon()
          .untilAsserted(
              () ->
                  assertThat(topic.stored(product.api()))
                      .isEqualTo(
                          Stream.concat(numbers(0, 100).stream(), numbers(130, 300).stream())
                              .toList()));
      assertThat(problems(product.health())).contains("kafka_messages_lost");
    }
    assertThat(reasons())
        .containsExactly("Kafka removed the offsets 100 to 129 before they were read");
  }

  @Test
  void aTopicThatIsMadeAgainIsReadFromItsStart() throws Exception {
    broker.create(topic.name, 1, Map.of());
    topic.sendRecords(0, 0, 100);
    try (Product product = topic.serve(data)) {
      topic.awaitNoLag();
      broker.admin().deleteTopics(List.of(topic.name)).all().get();
      broker.create(topic.name, 1, Map.of());
      try (var producer = broker.producer(Map.of())) {
        for (int n = 100; n < 400; n++) {
          var _ = producer.send(new ProducerRecord<>(topic.name, record(n).getBytes(UTF_8)));
        }
      }
      topic.awaitNoLag();
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 400));
      assertThat(problems(product.health())).contains("kafka_messages_lost");
    }
    assertThat(reasons())
        .singleElement()
        .asString()
        .contains("deleted and made again", "offset 100");
  }

  @Test
  void aLogThatWasCutBackIsReadOnFromItsEndOnceTheGapCanBeTold() throws Exception {
    broker.create(topic.name, 1, Map.of());
    String letters = topic.name + ".dead-letters";
    broker.create(letters, 1, Map.of("max.message.bytes", "100"));
    topic.sendRecords(0, 0, 10);
    try (Product product = new Product(data)) {
      String source =
          "kafka:%s/%s/0".formatted(broker.admin().describeCluster().clusterId().get(), topic.name);
      var described = broker.admin().describeTopics(List.of(topic.name)).allTopicNames().get();
      var request =
          WriteRequest.moving(SchemaJson.read(topic.schema()), new Move(source, Move.START));
      try (Write write = product.core().proxy().beginWrite(Identity.LOCAL, request)) {
        write.moveTo(described.get(topic.name).topicId() + ":500:-1");
        write.commit();
      }
      try (KafkaInput input = input(product.core().proxy(), topic.name)) {
        soon().until(() -> input.problems().contains("kafka_dead_letters_failing"));
        var larger =
            new AlterConfigOp(
                new ConfigEntry("max.message.bytes", "10000"), AlterConfigOp.OpType.SET);
        broker
            .admin()
            .incrementalAlterConfigs(
                Map.of(new ConfigResource(ConfigResource.Type.TOPIC, letters), List.of(larger)))
            .all()
            .get();
        topic.awaitNoLag();
        topic.sendRecords(0, 10, 20);
        topic.awaitNoLag();
      }
      assertThat(topic.stored(product.api())).isEqualTo(numbers(10, 20));
    }
    assertThat(reasons())
        .containsExactly("Kafka's log was cut back to offset 10 after it had been read up to 500");
  }

  @Test
  void messagesWaitForTheirDatasetAndShowAsLag() throws Exception {
    broker.create(topic.name, 1, Map.of());
    topic.sendRecords(0, 0, 70);
    String lag = "hdstore_kafka_lag{partition=\"0\",topic=\"" + topic.name + "\"}";
    try (Product product = new Product(data, topic.settings("json"))) {
      soon().ignoreExceptions().until(() -> product.health().metric(lag) == 70);
      soon().until(() -> problems(product.health()).contains("kafka_writes_failing"));
      product
          .api()
          .post(
              "/v1/datasets",
              topic.schema().replace(topic.name, topic.name.toUpperCase(Locale.ROOT)));
      topic.awaitNoLag();
      soon().until(() -> problems(product.health()).isEmpty());
      assertThat(product.health().metric(lag)).isZero();
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 70));
    }
    assertThat(topic.deadLetters()).isEmpty();
  }

  @Test
  void aFullDiskAndALostReceiptAreTriedAgainWithNoSecondDeadLetter() throws Exception {
    broker.create(topic.name, 1, Map.of());
    topic.sendRecords(0, 0, 50);
    topic.send(0, "bad");
    topic.sendRecords(0, 50, 100);
    AtomicInteger attempts = new AtomicInteger();
    try (Product product = new Product(data)) {
      product.api().post("/v1/datasets", topic.schema());
      Proxy failing =
          withCommits(
              product,
              write -> {
                if (attempts.incrementAndGet() == 2) {
                  write.commit();
                  throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The node is down");
                } else if (attempts.get() == 1) {
                  throw new HdException(ErrorCode.DISK_FULL, "The disk is full");
                }
                return write.commit();
              });
      try (KafkaInput input = input(failing, topic.name)) {
        soon().until(() -> input.problems().contains("kafka_writes_failing"));
        soon().until(() -> attempts.get() >= 2);
        topic.sendRecords(0, 100, 110);
        topic.awaitNoLag();
        assertThat(input.problems()).doesNotContain("kafka_writes_failing");
      }
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 110));
    }
    assertThat(reasons()).singleElement().asString().contains("not valid JSON");
  }

  @Test
  void aZombieThatWakesWithMessagesInHandAddsNothing() throws Exception {
    broker.create(topic.name, 1, Map.of());
    topic.sendRecords(0, 0, 100);
    CompletableFuture<Void> frozen = new CompletableFuture<>();
    CompletableFuture<Void> wake = new CompletableFuture<>();
    try (Product product = new Product(data)) {
      product.api().post("/v1/datasets", topic.schema());
      Proxy stalling =
          withCommits(
              product,
              write -> {
                frozen.complete(null);
                wake.join();
                return write.commit();
              });
      // In a group of its own, it believes for good that the partition is its own.
      try (KafkaInput _ = input(stalling, topic.name + "-zombie")) {
        frozen.get();
        try (KafkaInput _ = input(product.core().proxy(), topic.name)) {
          topic.sendRecords(0, 100, 150);
          topic.awaitNoLag();
        } finally {
          wake.complete(null);
        }
        topic.sendRecords(0, 150, 200);
        soon().until(() -> topic.stored(product.api()).contains("199"));
      }
      assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 200));
    }
  }

  @Test
  void clientPropertiesGiveTlsAndSaslAndNoPasswordIsLogged() throws Exception {
    broker.create(topic.name, 1, Map.of());
    topic.sendRecords(0, 0, 10);
    PrintStream err = System.err;
    var log = new ByteArrayOutputStream();
    System.setErr(new PrintStream(log, true, UTF_8));
    try {
      for (String wrong :
          List.of("\"not-" + KafkaBroker.PASSWORD + "\"", "x " + KafkaBroker.PASSWORD)) {
        try (Product product = secured(wrong)) {
          soon().until(() -> problems(product.health()).contains("kafka_unreachable"));
        }
      }
      try (Product product = secured("\"" + KafkaBroker.PASSWORD + "\"")) {
        product.api().post("/v1/datasets", topic.schema());
        topic.awaitNoLag();
        assertThat(topic.stored(product.api())).isEqualTo(numbers(0, 10));
      }
    } finally {
      System.setErr(err);
    }
    assertThat(log.toString(UTF_8))
        .contains("Invalid username or password", "sasl.jaas.config is missing or malformed")
        .doesNotContain(KafkaBroker.PASSWORD);
  }

  @Test
  void itServesAndStopsAtOnceWhileTheBrokerIsDown() throws Exception {
    String[] settings = topic.settings("json");
    settings[1] = "127.0.0.1:" + KafkaBroker.freePort();
    Product product = new Product(data, settings);
    assertThat(product.api().lines("SELECT 1")).containsExactly("1");
    assertThat(problems(product.health())).contains("kafka_connecting");
    assertThat(CompletableFuture.runAsync(product::close)).succeedsWithin(Duration.ofSeconds(8));
  }

  private Product secured(String password) throws IOException {
    String[] settings =
        topic.settings(
            "json",
            "security.protocol=SASL_SSL",
            "ssl.truststore.type=PEM",
            "ssl.truststore.location=" + broker.certificate(),
            "sasl.mechanism=PLAIN",
            "sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username=\"%s\" password=%s;"
                .formatted(KafkaBroker.USER, password));
    settings[1] = broker.secureAddress();
    return new Product(data, settings);
  }

  private KafkaInput input(Proxy proxy, String group) throws IOException {
    Map<String, String> variables = Fixtures.freePorts(topic.settings("json"));
    variables.put("HD_KAFKA_GROUP", group);
    return new KafkaInput(
        Settings.of(variables).kafka().orElseThrow(),
        new JsonMessages(),
        proxy,
        Identity.LOCAL,
        new PrometheusRegistry());
  }

  /** The product's proxy, with another ending for each write that has records. */
  private static Proxy withCommits(Product product, Function<Write, Write.Receipt> commit) {
    return (Proxy)
        java.lang.reflect.Proxy.newProxyInstance(
            Proxy.class.getClassLoader(),
            new Class<?>[] {Proxy.class},
            (_, method, arguments) -> {
              try {
                Object result = method.invoke(product.core().proxy(), arguments);
                return result instanceof Write write ? endingWith(write, commit) : result;
              } catch (InvocationTargetException failure) {
                throw failure.getCause();
              }
            });
  }

  private static Write endingWith(Write write, Function<Write, Write.Receipt> commit) {
    return new ForwardingWrite(write) {
      private boolean hasRecords;

      @Override
      public void append(Rows rows) {
        hasRecords = true;
        write.append(rows);
      }

      @Override
      public Receipt commit() {
        return hasRecords ? commit.apply(write) : write.commit();
      }
    };
  }

  private double messages(Product product, String outcome) {
    try {
      return product
          .health()
          .metric(
              "hdstore_kafka_messages_total{outcome=\"%s\",topic=\"%s\"}"
                  .formatted(outcome, topic.name));
    } catch (Exception failure) {
      throw new AssertionError(failure);
    }
  }

  private List<String> reasons() {
    return topic.deadLetters().stream().map(letter -> header(letter, "hdstore.reason")).toList();
  }
}
