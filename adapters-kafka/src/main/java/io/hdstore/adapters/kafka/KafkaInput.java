package io.hdstore.adapters.kafka;

import io.hdstore.adapters.kafka.format.ArrowMessages;
import io.hdstore.adapters.kafka.format.Goflow2Messages;
import io.hdstore.application.load.MessageReader;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.apache.kafka.common.TopicPartition;

/** Consumes topics into datasets, until it is closed. It starts whether or not Kafka is up. */
public final class KafkaInput implements AutoCloseable {
  private final Troubles troubles = new Troubles();
  private final CountDownLatch stop = new CountDownLatch(1);
  private final List<TopicReader> readers = new CopyOnWriteArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final ExecutorService workers =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().daemon().name("kafka-writer-", 0).factory());

  /**
   * @param json the reader that loads use for JSON
   */
  public KafkaInput(
      KafkaSettings settings,
      MessageReader json,
      Proxy proxy,
      Identity identity,
      PrometheusRegistry metrics) {
    var figures = new Figures(metrics, settings.feeds(), this::lags);
    var cores = new Semaphore(Runtime.getRuntime().availableProcessors());
    var shared = new Shared(settings, troubles, figures, workers, cores, stop);
    for (Feed feed : settings.feeds()) {
      MessageReader messages =
          switch (feed.format()) {
            case JSON, GOFLOW2_JSON -> json;
            case ARROW -> new ArrowMessages();
            case GOFLOW2_PROTOBUF -> new Goflow2Messages();
          };
      var reader =
          new TopicReader(feed.topic(), new Destination(feed, messages, proxy, identity), shared);
      readers.add(reader);
      threads.add(Thread.ofPlatform().daemon().name("kafka-" + feed.topic()).start(reader));
    }
  }

  /** What is wrong now, as the health check names it. */
  public List<String> problems() {
    Set<Problem> problems = troubles.problems();
    if (!readers.stream().allMatch(TopicReader::hasJoined)) {
      problems.add(Problem.CONNECTING);
    }
    return problems.stream().map(Problem::label).toList();
  }

  /** Lets the writes that have begun end, and leaves the group. All else stays in Kafka. */
  @Override
  public void close() {
    stop.countDown();
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    workers.shutdown();
  }

  private Map<TopicPartition, Long> lags() {
    Map<TopicPartition, Long> lags = new HashMap<>();
    readers.forEach(reader -> lags.putAll(reader.lags()));
    return lags;
  }
}
