package io.hdstore.adapters.kafka;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** What a partition holds between the ledger's mark and a later one: the content of one write. */
final class Stretch {
  /** About what the client's objects for one message take. */
  private static final int MESSAGE_OVERHEAD = 200;

  /** The ledger's mark, as it has it. */
  final String from;

  final List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
  final List<Gap> gaps = new ArrayList<>();
  private Mark to;
  private long bytes;

  Stretch(String from, Mark to) {
    this.from = from;
    this.to = to;
  }

  /**
   * @param next also lies past any aborted messages and transaction markers
   */
  void add(List<ConsumerRecord<byte[], byte[]>> more, OffsetAndMetadata next) {
    messages.addAll(more);
    for (ConsumerRecord<byte[], byte[]> message : more) {
      bytes +=
          MESSAGE_OVERHEAD
              + Math.max(0, message.serializedValueSize())
              + DeadLetters.envelopeBytes(message);
    }
    to = to.at(next);
  }

  void jump(Gap gap, OffsetAndMetadata next) {
    gaps.add(gap);
    to = to.at(next);
  }

  Mark to() {
    return to;
  }

  long bytes() {
    return bytes;
  }

  boolean isEmpty() {
    return messages.isEmpty() && gaps.isEmpty() && from.equals(to.text());
  }

  /** The stretch that follows this one. */
  Stretch next() {
    return new Stretch(to.text(), to);
  }
}
