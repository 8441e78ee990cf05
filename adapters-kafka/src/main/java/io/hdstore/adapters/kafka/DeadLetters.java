package io.hdstore.adapters.kafka;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Sends what cannot be stored to the dead-letter topic, with its place and the reason. */
final class DeadLetters implements AutoCloseable {
  private static final int MAX_REASON_LENGTH = 2000;
  private static final long PATIENCE_SECONDS = 30;

  private final String topic;
  private final ClientProperties properties;
  private final Brokers brokers;
  private @Nullable Producer<byte[], byte[]> producer;
  private boolean closed;

  /**
   * @param message null for a gap
   */
  record Letter(
      TopicPartition partition,
      long offset,
      String reason,
      @Nullable ConsumerRecord<byte[], byte[]> message) {
    int length() {
      return message == null ? 0 : message.value().length;
    }
  }

  /**
   * Some bytes of a letter's value.
   *
   * @param enveloped whether it has the message's key and headers
   */
  private record Part(Letter letter, int start, int end, boolean enveloped) {}

  DeadLetters(String topic, ClientProperties properties, Brokers brokers) {
    this.topic = topic;
    this.properties = properties;
    this.brokers = brokers;
  }

  /** The bytes of a message's key and headers. */
  static long envelopeBytes(ConsumerRecord<byte[], byte[]> message) {
    long bytes = Math.max(0, message.serializedKeySize());
    for (Header header : message.headers()) {
      bytes += header.key().length() + (header.value() == null ? 0 : header.value().length);
    }
    return bytes;
  }

  /**
   * Returns once Kafka has all of them.
   *
   * @param delivered hears of each one that it has
   */
  void send(List<Letter> letters, Consumer<Letter> delivered) {
    try {
      brokers.ensureTopic(topic);
      List<Part> wholes =
          letters.stream().map(each -> new Part(each, 0, each.length(), true)).toList();
      deliver(wholes, part -> delivered.accept(part.letter));
    } catch (ExecutionException
        | TimeoutException
        | InterruptedException
        | RuntimeException failure) {
      String cause = Trouble.of(Problem.DEAD_LETTERS_FAILING, failure).getMessage();
      throw new Trouble(
          Problem.DEAD_LETTERS_FAILING,
          "the dead-letter topic " + topic + " takes nothing: " + cause);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (producer != null) {
      producer.close(Duration.ZERO);
    }
  }

  private void deliver(List<Part> parts, Consumer<Part> delivered)
      throws ExecutionException, TimeoutException, InterruptedException {
    List<Future<?>> receipts = new ArrayList<>();
    for (Part part : parts) {
      Future<?> receipt = producer().send(asRecord(part));
      // Without this, each of many letters would wait in turn for a broker that is down.
      if (receipt.isDone()) {
        var _ = wasTaken(receipt);
      }
      receipts.add(receipt);
    }
    for (int i = 0; i < parts.size(); i++) {
      if (!wasTaken(receipts.get(i))) {
        deliver(smaller(parts.get(i)), _ -> {});
      }
      delivered.accept(parts.get(i));
    }
  }

  /** False if it was too large. */
  private static boolean wasTaken(Future<?> receipt)
      throws ExecutionException, TimeoutException, InterruptedException {
    try {
      receipt.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      return true;
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof RecordTooLargeException) {
        return false;
      }
      throw failure;
    }
  }

  private static List<Part> smaller(Part part) {
    ConsumerRecord<byte[], byte[]> message = part.letter.message;
    int length = part.end - part.start;
    if (message != null && part.enveloped && envelopeBytes(message) >= length) {
      return List.of(new Part(part.letter, part.start, part.end, false));
    }
    if (length <= 1) {
      throw new RecordTooLargeException("its max.message.bytes is too small for a reason");
    }
    int middle = part.start + length / 2;
    return List.of(
        new Part(part.letter, part.start, middle, part.enveloped),
        new Part(part.letter, middle, part.end, part.enveloped));
  }

  private ProducerRecord<byte[], byte[]> asRecord(Part part) {
    Letter letter = part.letter;
    ConsumerRecord<byte[], byte[]> message = letter.message;
    byte[] value =
        message == null ? null : Arrays.copyOfRange(message.value(), part.start, part.end);
    ProducerRecord<byte[], byte[]> record =
        message != null && part.enveloped
            ? new ProducerRecord<>(
                topic, null, message.key(), value, List.of(message.headers().toArray()))
            : new ProducerRecord<>(topic, value);
    addHeader(record, "topic", letter.partition.topic());
    addHeader(record, "partition", letter.partition.partition());
    addHeader(record, "offset", letter.offset);
    addHeader(
        record,
        "reason",
        letter.reason.substring(0, Math.min(letter.reason.length(), MAX_REASON_LENGTH)));
    if (part.end - part.start < letter.length()) {
      addHeader(record, "bytes", "%d-%d/%d".formatted(part.start, part.end - 1, letter.length()));
    }
    if (!part.enveloped) {
      addHeader(record, "omitted", "key,headers");
    }
    return record;
  }

  private static void addHeader(ProducerRecord<?, ?> record, String name, Object value) {
    record.headers().add("hdstore." + name, value.toString().getBytes(StandardCharsets.UTF_8));
  }

  /** Most inputs never need one, nor the right to write. */
  private synchronized Producer<byte[], byte[]> producer() {
    if (closed) {
      throw new IllegalStateException("the consumer has ended");
    }
    if (producer == null) {
      producer = new KafkaProducer<>(properties.producer());
    }
    return producer;
  }
}
