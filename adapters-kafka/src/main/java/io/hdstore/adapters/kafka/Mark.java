package io.hdstore.adapters.kafka;

import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/**
 * A partition's position in the ledger.
 *
 * @param topicId tells a topic from an earlier one of its name
 * @param offset the next to read
 * @param epoch the leader's at the message before, by which Kafka sees that a log was cut back
 */
record Mark(String topicId, long offset, int epoch) {
  static final int NO_EPOCH = -1;

  static Mark parse(String text) {
    String[] parts = text.split(":", -1);
    return new Mark(parts[0], Long.parseLong(parts[1]), Integer.parseInt(parts[2]));
  }

  Mark at(OffsetAndMetadata next) {
    return new Mark(topicId, next.offset(), next.leaderEpoch().orElse(NO_EPOCH));
  }

  OffsetAndMetadata forKafka() {
    return new OffsetAndMetadata(
        offset, epoch == NO_EPOCH ? Optional.empty() : Optional.of(epoch), "");
  }

  String text() {
    return topicId + ":" + offset + ":" + epoch;
  }
}
