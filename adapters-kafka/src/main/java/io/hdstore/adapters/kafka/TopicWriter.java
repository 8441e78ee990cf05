package io.hdstore.adapters.kafka;

import io.hdstore.application.load.MessageDecoder;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes stretches of a topic's partitions. A write moves the partition's mark in the ledger with
 * its records, or does neither. So of two consumers that hold the same messages only one stores
 * them, and after any failure the ledger says where to go on.
 */
record TopicWriter(
    Topic topic, Destination destination, Brokers brokers, DeadLetters deadLetters, Shared shared) {
  /** What was read no longer follows from the ledger, the topic or the schema. */
  static final class Outdated extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Tells letters apart, so that a write that is tried again does not send them again. */
  record Posted(long offset, boolean isGap) {
    Posted(DeadLetters.Letter letter) {
      this(letter.offset(), letter.message() == null);
    }
  }

  /** An empty stretch that begins at the ledger's mark, and ends where reading must go on. */
  Stretch locate(TopicPartition partition) {
    String from = destination.mark(topic.source(partition));
    Mark known = from.equals(Move.START) ? null : Mark.parse(from);
    if (known != null && known.topicId().equals(topic.id())) {
      return new Stretch(from, known);
    }
    long earliest = brokers.offset(partition, OffsetSpec.earliest());
    Stretch start = new Stretch(from, new Mark(topic.id(), earliest, Mark.NO_EPOCH));
    if (known != null) {
      start.gaps.add(Gap.newTopic(known.offset()));
    }
    return start;
  }

  /** Dead letters go out before the commit, so a crash may repeat one and can never lose one. */
  void write(TopicPartition partition, Stretch stretch, Set<Posted> posted) {
    // A topic's ID never returns, so if it is still the same, the messages are that topic's.
    if (!brokers.topicId(topic.name()).equals(topic.id())) {
      throw new Outdated();
    }
    Schema dataset = destination.schema();
    MessageDecoder decoder = destination.decoder(dataset);
    try (Write write = destination.begin(dataset, topic.source(partition), stretch.from)) {
      Decoding decoding = new Decoding(decoder, write, shared.cores());
      decoding.decode(stretch.messages);
      List<DeadLetters.Letter> letters = new ArrayList<>(decoding.letters());
      int refused = letters.size();
      if (refused > 0 && !destination.isCurrent(dataset)) {
        throw new Outdated();
      }
      stretch.gaps.forEach(
          gap -> letters.add(new DeadLetters.Letter(partition, gap.offset(), gap.reason(), null)));
      post(letters, posted);
      write.moveTo(stretch.to().text());
      long records = write.commit().records();
      long stored = stretch.messages.size() - decoding.empty() - refused;
      long lost = stretch.gaps.stream().mapToLong(Gap::missing).sum();
      shared
          .figures()
          .written(
              topic.name(), new Figures.Outcome(stored, decoding.empty(), refused, records, lost));
    }
    posted.clear();
  }

  private void post(List<DeadLetters.Letter> letters, Set<Posted> posted) {
    List<DeadLetters.Letter> fresh =
        letters.stream().filter(letter -> !posted.contains(new Posted(letter))).toList();
    if (!fresh.isEmpty()) {
      deadLetters.send(
          fresh,
          letter -> {
            posted.add(new Posted(letter));
            report(letter);
          });
    }
  }

  private void report(DeadLetters.Letter letter) {
    String place = "%s, partition %d".formatted(topic.name(), letter.partition().partition());
    if (letter.message() == null) {
      shared.troubles().loss(place + ": " + letter.reason());
    } else {
      shared
          .troubles()
          .badMessage(
              "Bad messages are going to %s, such as %s, offset %d: %s"
                  .formatted(
                      shared.settings().deadLetterTopic(),
                      place,
                      letter.offset(),
                      letter.reason()));
    }
  }
}
