package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.KafkaCase.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two members of a real cluster share a topic, and get SIGKILL at seeded moments while messages
 * arrive. For more, use -Dkafka.kills=50 and -Dkafka.seed=N.
 */
class KafkaKillTest {
  private static final int KILLS = Integer.getInteger("kafka.kills", 3);
  private static final long SEED = Long.getLong("kafka.seed", 1);
  private static final int PARTITIONS = 6;
  private static final int BAD_EVERY = 199;

  private final AtomicLong sent = new AtomicLong();
  private final AtomicBoolean stop = new AtomicBoolean();
  @TempDir Path scratch;

  @Test
  void exactlyTheRecordsThatWereProducedAreStored() throws Exception {
    KafkaCase topic = new KafkaCase(scratch);
    SharedCluster cluster = SharedCluster.empty();
    topic.broker.create(topic.name, PARTITIONS, Map.of());
    assertThat(cluster.api().post("/v1/datasets", topic.schema()).statusCode()).isEqualTo(201);
    List<Map<String, String>> settings = new ArrayList<>();
    List<Program> consumers = new ArrayList<>();
    var producing = CompletableFuture.runAsync(() -> produce(topic), Thread::startVirtualThread);
    try {
      for (int i = 0; i < 2; i++) {
        settings.add(new HashMap<>(cluster.joining("kafka-" + i, Role.SQL)));
        settings.get(i).putAll(Fixtures.freePorts(topic.settings("json")));
        consumers.add(start(i, settings.get(i)));
      }
      Random random = new Random(SEED);
      for (int kill = 0; kill < KILLS; kill++) {
        int victim = random.nextInt(2);
        awaitWork(consumers.get(victim), topic);
        long moment = sent.get() + random.nextInt(1000);
        soon().until(() -> sent.get() >= moment || producing.isDone());
        consumers.get(victim).close();
        // After the last kill, the other one takes over for good.
        if (kill < KILLS - 1) {
          consumers.set(victim, start(victim, settings.get(victim)));
        }
      }
      stop.set(true);
      producing.get();
      topic.awaitNoLag();
    } finally {
      stop.set(true);
      consumers.forEach(Program::close);
    }

    long count = sent.get();
    assertThat(
            cluster
                .api()
                .lines("SELECT count(*), count(DISTINCT n), min(n), max(n) FROM " + topic.name))
        .as("seed " + SEED)
        .containsExactly("%d,%d,0,%d".formatted(count, count, count - 1));
    assertThat(
            topic.deadLetters().stream()
                .map(letter -> new String(letter.value(), UTF_8))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(
            LongStream.range(0, count)
                .filter(n -> n % BAD_EVERY == 0)
                .mapToObj(n -> "bad " + n)
                .toList());
  }

  private Program start(int consumer, Map<String, String> settings) throws IOException {
    return Program.start(
        scratch,
        settings,
        "serve",
        "--roles",
        "sql",
        "--data",
        scratch.resolve("consumer-" + consumer));
  }

  private static void awaitWork(Program consumer, KafkaCase topic) throws IOException {
    Web health = new Web(consumer.ready().url(Door.HEALTH));
    soon()
        .until(
            () -> health.metric("hdstore_kafka_records_total{topic=\"" + topic.name + "\"}") > 0);
  }

  /** About two thousand messages a second. */
  private void produce(KafkaCase topic) {
    while (!stop.get()) {
      long n = sent.getAndIncrement();
      topic.send((int) (n % PARTITIONS), KafkaCase.record(n));
      if (n % BAD_EVERY == 0) {
        topic.send((int) (n % PARTITIONS), "bad " + n);
      }
      if (n % 20 == 0) {
        LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
      }
    }
  }
}
