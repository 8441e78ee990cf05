package io.hdstore.adapters.kafka;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** The questions that the input asks Kafka beside reading. Failures are {@link Trouble}. */
final class Brokers implements AutoCloseable {
  private static final int PATIENCE_MS = 10_000;

  private final Admin admin;
  private final BooleanSupplier stopping;

  /**
   * @param stopping ends any wait for an answer
   */
  Brokers(ClientProperties properties, BooleanSupplier stopping) {
    this.admin = Admin.create(properties.admin());
    this.stopping = stopping;
  }

  String clusterId() {
    return await(
        admin.describeCluster(new DescribeClusterOptions().timeoutMs(PATIENCE_MS)).clusterId());
  }

  String topicId(String topic) {
    var described =
        admin.describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(PATIENCE_MS));
    return Objects.requireNonNull(await(described.allTopicNames()).get(topic)).topicId().toString();
  }

  /** An end is where the first open transaction begins. */
  long offset(TopicPartition partition, OffsetSpec which) {
    return Objects.requireNonNull(offsets(Set.of(partition), which).get(partition));
  }

  Map<TopicPartition, Long> offsets(Set<TopicPartition> partitions, OffsetSpec which) {
    var asked = partitions.stream().collect(Collectors.toMap(each -> each, _ -> which));
    var options = new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(PATIENCE_MS);
    return await(admin.listOffsets(asked, options).all()).entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().offset()));
  }

  /** Makes a topic that is never compacted, unless one of this name exists. */
  void ensureTopic(String topic) {
    try {
      topicId(topic);
    } catch (Trouble trouble) {
      if (trouble.problem != Problem.TOPIC_MISSING) {
        throw trouble;
      }
      NewTopic wanted =
          new NewTopic(topic, Optional.empty(), Optional.empty())
              .configs(
                  Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_DELETE));
      await(
          admin
              .createTopics(List.of(wanted), new CreateTopicsOptions().timeoutMs(PATIENCE_MS))
              .all());
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }

  private <T> T await(KafkaFuture<T> answer) {
    while (!stopping.getAsBoolean()) {
      try {
        return answer.get(100, TimeUnit.MILLISECONDS);
      } catch (TimeoutException notYet) {
        // Look at the stop again.
      } catch (ExecutionException failure) {
        throw failure.getCause() instanceof UnknownTopicOrPartitionException
            ? new Trouble(Problem.TOPIC_MISSING, "there is no such topic")
            : Trouble.of(Problem.UNREACHABLE, failure);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        break;
      }
    }
    throw new Trouble(Problem.UNREACHABLE, "the input is stopping");
  }
}
