package io.hdstore.adapters.kafka;

import io.hdstore.application.load.MessageDecoder;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Decodes a stretch's messages into a write, some thousands at a time, and keeps the bad ones. */
final class Decoding implements MessageDecoder.Listener {
  private static final int GROUP_MESSAGES = 8192;
  private static final int GROUP_BYTES = 4 << 20;

  private final MessageDecoder decoder;
  private final Write write;
  private final Semaphore cores;
  private final List<ConsumerRecord<byte[], byte[]>> group = new ArrayList<>();
  private final List<DeadLetters.Letter> refused = new ArrayList<>();
  private long empty;

  Decoding(MessageDecoder decoder, Write write, Semaphore cores) {
    this.decoder = decoder;
    this.write = write;
    this.cores = cores;
  }

  void decode(List<ConsumerRecord<byte[], byte[]>> messages) {
    long bytes = 0;
    for (ConsumerRecord<byte[], byte[]> message : messages) {
      if (message.value() == null || message.value().length == 0) {
        empty++;
        continue;
      }
      group.add(message);
      bytes += message.value().length;
      if (group.size() == GROUP_MESSAGES || bytes >= GROUP_BYTES) {
        decodeGroup();
        bytes = 0;
      }
    }
    if (!group.isEmpty()) {
      decodeGroup();
    }
  }

  /** How many messages were tombstones, or had no bytes. */
  long empty() {
    return empty;
  }

  List<DeadLetters.Letter> letters() {
    return refused;
  }

  /** A write may wait for its node, and must not hold a core meanwhile. */
  @Override
  public void accepted(Rows rows) {
    cores.release();
    try {
      write.append(rows);
    } finally {
      cores.acquireUninterruptibly();
    }
  }

  @Override
  public void refused(int position, String reason) {
    ConsumerRecord<byte[], byte[]> message = group.get(position);
    var partition = new TopicPartition(message.topic(), message.partition());
    refused.add(new DeadLetters.Letter(partition, message.offset(), reason, message));
  }

  private void decodeGroup() {
    cores.acquireUninterruptibly();
    try {
      decoder.decode(group.stream().map(ConsumerRecord::value).toList(), this);
    } finally {
      cores.release();
    }
    group.clear();
  }
}
