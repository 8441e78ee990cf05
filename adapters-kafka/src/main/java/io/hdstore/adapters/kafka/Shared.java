package io.hdstore.adapters.kafka;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * What all feeds have in common.
 *
 * @param workers has a thread for every task, so that a node that is down stalls only its own
 * @param cores limits how many of them decode at once
 */
record Shared(
    KafkaSettings settings,
    Troubles troubles,
    Figures figures,
    Executor workers,
    Semaphore cores,
    CountDownLatch stop) {
  boolean isStopping() {
    return stop.getCount() == 0;
  }
}
