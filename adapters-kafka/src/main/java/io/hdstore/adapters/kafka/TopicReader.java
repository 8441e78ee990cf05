package io.hdstore.adapters.kafka;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads one feed until the input stops. After any failure it starts anew, with new clients. */
final class TopicReader implements Runnable {
  private static final long PAUSE_MS = 1000;

  /** A consumer that may not read finds that out only after it has joined. */
  private static final int LOOKS_TO_TRUST = 2;

  private final String name;
  private final Destination destination;
  private final Shared shared;
  private final String work;
  private volatile @Nullable GroupMember membership;
  private volatile Map<TopicPartition, Long> ends = Map.of();

  TopicReader(String name, Destination destination, Shared shared) {
    this.name = name;
    this.destination = destination;
    this.shared = shared;
    work = "read the Kafka topic " + name;
  }

  boolean hasJoined() {
    GroupMember current = membership;
    return current != null && current.hasJoined();
  }

  Map<TopicPartition, Long> lags() {
    GroupMember current = membership;
    Map<TopicPartition, Long> stored = current == null ? Map.of() : current.storedOffsets();
    Map<TopicPartition, Long> lags = new HashMap<>();
    ends.forEach(
        (id, end) -> {
          Long offset = stored.get(id);
          if (offset != null) {
            lags.put(id, Math.max(0, end - offset));
          }
        });
    return lags;
  }

  @Override
  public void run() {
    do {
      try {
        read();
      } catch (RuntimeException | OutOfMemoryError | LinkageError failure) {
        report(failure);
      } finally {
        membership = null;
        ends = Map.of();
      }
    } while (pause());
  }

  private void read() {
    KafkaSettings settings = shared.settings();
    try (var brokers = new Brokers(settings.clients(), shared::isStopping);
        var deadLetters =
            new DeadLetters(settings.deadLetterTopic(), settings.clients(), brokers)) {
      Topic topic = Topic.find(name, brokers);
      try (var member =
          new GroupMember(new TopicWriter(topic, destination, brokers, deadLetters, shared))) {
        membership = member;
        var watch =
            CompletableFuture.runAsync(() -> watch(topic, member, brokers), shared.workers());
        while (!watch.isDone() && !shared.isStopping()) {
          member.step();
        }
        if (shared.isStopping()) {
          member.finish();
        }
      } finally {
        membership = null;
      }
    }
  }

  /**
   * Follows the partitions' ends, which a paused consumer does not hear of. It returns when the
   * topic is another, since the consumer may hold messages of the old one.
   */
  private void watch(Topic topic, GroupMember member, Brokers brokers) {
    for (int goodLooks = 0; pause() && member.equals(membership); ) {
      try {
        if (!brokers.topicId(name).equals(topic.id())) {
          return;
        }
        ends = brokers.offsets(member.storedOffsets().keySet(), OffsetSpec.latest());
        if (member.hasJoined() && ++goodLooks >= LOOKS_TO_TRUST) {
          shared.troubles().resolve(work);
        }
      } catch (Trouble trouble) {
        if (member.equals(membership)) {
          report(trouble);
        }
      }
    }
  }

  private void report(Throwable failure) {
    if (!shared.isStopping()) {
      shared.troubles().raise(work, Trouble.of(Problem.UNREACHABLE, failure));
    }
  }

  /** False if the input stops meanwhile. */
  private boolean pause() {
    try {
      return !shared.stop().await(PAUSE_MS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
