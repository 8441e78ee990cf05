package io.hdstore.adapters.kafka;

import org.apache.kafka.common.TopicPartition;

/** One life of a topic. If it is deleted and made again, its offsets mean other messages. */
record Topic(String clusterId, String name, String id) {
  static Topic find(String name, Brokers brokers) {
    return new Topic(brokers.clusterId(), name, brokers.topicId(name));
  }

  /** A partition's name in the ledger. It leaves the group out, so a new group doubles nothing. */
  String source(TopicPartition partition) {
    return "kafka:" + clusterId + "/" + name + "/" + partition.partition();
  }
}
