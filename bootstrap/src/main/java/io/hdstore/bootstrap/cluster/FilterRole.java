package io.hdstore.bootstrap.cluster;

import io.hdstore.application.filter.LocalFilterNode;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A filter node, and the thread with which it follows the storage nodes. */
final class FilterRole implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FilterRole.class);
  private static final long PAUSE_SECONDS = 2;

  private final LocalFilterNode node;
  private final ScheduledExecutorService follower =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("filter").factory());

  FilterRole(LocalFilterNode node) {
    this.node = node;
    var _ = follower.scheduleWithFixedDelay(this::follow, 0, PAUSE_SECONDS, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    follower.shutdownNow();
  }

  private void follow() {
    try {
      node.follow();
    } catch (RuntimeException failure) {
      LOG.warn("Could not follow the storage nodes", failure);
    }
  }
}
