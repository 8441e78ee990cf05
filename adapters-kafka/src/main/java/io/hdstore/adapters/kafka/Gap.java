package io.hdstore.adapters.kafka;

/**
 * A place where a partition does not go on from what was read.
 *
 * @param missing how many offsets are known to have been passed over
 */
record Gap(long offset, long missing, String reason) {
  static Gap removed(long offset, long earliest) {
    return new Gap(
        offset,
        earliest - offset,
        "Kafka removed the offsets %d to %d before they were read".formatted(offset, earliest - 1));
  }

  static Gap cutBack(long offset, long end) {
    return new Gap(
        offset,
        0,
        "Kafka's log was cut back to offset %d after it had been read up to %d"
            .formatted(end, offset));
  }

  static Gap newTopic(long offset) {
    return new Gap(
        offset,
        0,
        "The topic was deleted and made again, so any messages that it had from offset %d on are lost"
            .formatted(offset));
  }
}
