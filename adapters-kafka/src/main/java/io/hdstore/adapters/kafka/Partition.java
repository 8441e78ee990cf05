package io.hdstore.adapters.kafka;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * One assigned partition, driven by its consumer's thread. It gathers the next stretch while a
 * worker writes the one before. After a failure it drops both, and asks the ledger where it stands.
 */
final class Partition {
  private static final long WRITE_INTERVAL = TimeUnit.MILLISECONDS.toNanos(500);
  private static final long RETRY_INTERVAL = TimeUnit.SECONDS.toNanos(1);

  /** How often an idle partition looks whether its node was restored, or its dataset dropped. */
  private static final long CHECK_INTERVAL = TimeUnit.SECONDS.toNanos(5);

  private final TopicPartition id;
  private final Consumer<byte[], byte[]> consumer;
  private final TopicWriter writer;
  private final Shared shared;
  private final String work;
  private final Set<TopicWriter.Posted> posted = new HashSet<>();

  /** Null while the position is unknown. */
  private @Nullable Stretch gathering;

  /** Gives the empty stretch at which the ledger then stands. */
  private @Nullable CompletableFuture<Stretch> task;

  private boolean writing;
  private long lastTask = System.nanoTime() - RETRY_INTERVAL;
  private volatile @Nullable Mark stored;

  Partition(TopicPartition id, Consumer<byte[], byte[]> consumer, TopicWriter writer) {
    this.id = id;
    this.consumer = consumer;
    this.writer = writer;
    shared = writer.shared();
    work = "store partition %d of the Kafka topic %s".formatted(id.partition(), id.topic());
    // A poll fails for a partition with no position, even if it is paused.
    consumer.seek(id, 0);
    consumer.pause(List.of(id));
  }

  /** How far the ledger has it, if that is known. Any thread may ask. */
  @Nullable Mark stored() {
    return stored;
  }

  boolean isBusy() {
    return task != null;
  }

  void add(List<ConsumerRecord<byte[], byte[]>> messages, OffsetAndMetadata next) {
    Objects.requireNonNull(gathering).add(messages, next);
  }

  /** Goes on at another offset, because Kafka does not have the next one. */
  void jump(long wanted, OffsetAndMetadata next) {
    if (gathering != null && next.offset() != wanted) {
      gathering.jump(
          next.offset() > wanted
              ? Gap.removed(wanted, next.offset())
              : Gap.cutBack(wanted, next.offset()),
          next);
    }
    consumer.seek(id, next);
  }

  /**
   * Takes the result of its task, and starts the next that is due.
   *
   * @param maxBytes of one stretch
   */
  void advance(long maxBytes) {
    settle();
    long idle = System.nanoTime() - lastTask;
    Stretch stretch = gathering;
    if (task == null && (stretch == null || stretch.isEmpty())) {
      if (idle >= (stretch == null ? RETRY_INTERVAL : CHECK_INTERVAL)) {
        writing = false;
        start(() -> writer.locate(id));
      }
    } else if (task == null
        && stretch != null
        && (idle >= WRITE_INTERVAL || stretch.bytes() >= maxBytes)) {
      gathering = stretch.next();
      writing = true;
      start(
          () -> {
            writer.write(id, stretch, posted);
            return stretch.next();
          });
    }
    if (gathering == null || gathering.bytes() >= maxBytes) {
      consumer.pause(List.of(id));
    } else {
      consumer.resume(List.of(id));
    }
  }

  /** Waits for its task, at most until this value of {@link System#nanoTime}. */
  void finish(long deadline) {
    if (task != null) {
      task.handle((_, _) -> true)
          .completeOnTimeout(false, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
          .join();
      if (task.state() == Future.State.SUCCESS) {
        stored = task.resultNow().to();
      }
    }
  }

  /** A write that is under way may go on: the ledger takes either it or the next owner's. */
  void release() {
    shared.troubles().forget(work);
  }

  private void start(Supplier<Stretch> action) {
    lastTask = System.nanoTime();
    task = CompletableFuture.supplyAsync(action, shared.workers());
  }

  private void settle() {
    CompletableFuture<Stretch> done = task;
    if (done == null || !done.isDone()) {
      return;
    }
    task = null;
    if (done.state() == Future.State.SUCCESS) {
      standAt(done.resultNow());
      return;
    }
    // A check asks every node, and this partition's may well be up.
    gathering = writing ? null : gathering;
    lastTask = System.nanoTime();
    Throwable failure = done.exceptionNow();
    if (failure instanceof TopicWriter.Outdated
        || (failure instanceof HdException known && known.code() == ErrorCode.POSITION_CONFLICT)) {
      lastTask -= RETRY_INTERVAL - WRITE_INTERVAL;
    } else if (!shared.isStopping()) {
      shared.troubles().raise(work, Trouble.of(Problem.WRITES_FAILING, failure));
    }
  }

  private void standAt(Stretch ledger) {
    boolean asExpected = gathering != null && gathering.from.equals(ledger.from);
    if (asExpected) {
      shared.troubles().resolve(work);
    } else {
      gathering = ledger;
      consumer.seek(id, ledger.to().forKafka());
    }
    stored = ledger.to();
    if (ledger.isEmpty()) {
      // Only lag tools read Kafka's copy, and the next write or check repeats it.
      consumer.commitAsync(Map.of(id, new OffsetAndMetadata(ledger.to().offset())), (_, _) -> {});
    }
  }
}
