package io.hdstore.adapters.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.LogTruncationException;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** One consumer's time in the group, for one life of a topic. One thread runs it. */
final class GroupMember implements ConsumerRebalanceListener, AutoCloseable {
  private static final Duration IDLE_POLL = Duration.ofMillis(100);
  private static final Duration BUSY_POLL = Duration.ofMillis(10);
  private static final Duration LAST_WRITES = Duration.ofSeconds(10);
  private static final Duration FAREWELL = Duration.ofSeconds(2);
  private static final long MAX_STRETCH_BYTES = 48 << 20;

  private final TopicWriter writer;
  private final Consumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Partition> partitions = new ConcurrentHashMap<>();
  private volatile boolean joined;

  GroupMember(TopicWriter writer) {
    this.writer = writer;
    consumer =
        new KafkaConsumer<>(writer.shared().settings().clients().consumer(writer.topic().name()));
    consumer.subscribe(List.of(writer.topic().name()), this);
  }

  /** Whether the group has told it which partitions are its own. Any thread may ask. */
  boolean hasJoined() {
    return joined;
  }

  /** The ledger's offsets of its partitions, as far as they are known. Any thread may ask. */
  Map<TopicPartition, Long> storedOffsets() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    partitions.forEach(
        (id, partition) -> {
          Mark stored = partition.stored();
          if (stored != null) {
            offsets.put(id, stored.offset());
          }
        });
    return offsets;
  }

  /** Reads for a moment. */
  void step() {
    KafkaSettings settings = writer.shared().settings();
    // Each partition holds two stretches.
    long share =
        settings.bufferBytes() / settings.feeds().size() / Math.max(1, 2 * partitions.size());
    partitions.values().forEach(each -> each.advance(Math.clamp(share, 1, MAX_STRETCH_BYTES)));
    boolean busy = partitions.values().stream().anyMatch(Partition::isBusy);
    try {
      ConsumerRecords<byte[], byte[]> read = consumer.poll(busy ? BUSY_POLL : IDLE_POLL);
      read.nextOffsets().forEach((id, next) -> partition(id).add(read.records(id), next));
    } catch (OffsetOutOfRangeException missing) {
      missing
          .offsetOutOfRangePartitions()
          .forEach((id, wanted) -> partition(id).jump(wanted, nearest(id, wanted, missing)));
    }
  }

  /** Lets its writes end, and tells Kafka how far they came. */
  void finish() {
    long deadline = System.nanoTime() + LAST_WRITES.toNanos();
    partitions.values().forEach(partition -> partition.finish(deadline));
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    storedOffsets().forEach((id, offset) -> offsets.put(id, new OffsetAndMetadata(offset)));
    consumer.commitSync(offsets, FAREWELL);
  }

  @Override
  public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
    assigned.forEach(id -> partitions.put(id, new Partition(id, consumer, writer)));
    joined = true;
  }

  @Override
  public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
    revoked.stream().map(partitions::remove).filter(Objects::nonNull).forEach(Partition::release);
  }

  @Override
  public void onPartitionsLost(Collection<TopicPartition> lost) {
    joined = false;
    onPartitionsRevoked(lost);
  }

  @Override
  public void close() {
    onPartitionsRevoked(List.copyOf(partitions.keySet()));
    consumer.close(CloseOptions.timeout(FAREWELL));
  }

  private OffsetAndMetadata nearest(
      TopicPartition id, long wanted, OffsetOutOfRangeException missing) {
    OffsetAndMetadata divergence =
        missing instanceof LogTruncationException cut ? cut.divergentOffsets().get(id) : null;
    if (divergence != null) {
      return divergence;
    }
    long earliest = writer.brokers().offset(id, OffsetSpec.earliest());
    return new OffsetAndMetadata(
        wanted < earliest
            ? earliest
            : Math.min(wanted, writer.brokers().offset(id, OffsetSpec.latest())));
  }

  private Partition partition(TopicPartition id) {
    return Objects.requireNonNull(partitions.get(id));
  }
}
