package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.adapters.collector.exporter.StateFile;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowDatasets;
import java.io.IOException;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Writes the backlog, the exporters' history and their templates, twice a second. */
final class Writer implements Runnable {
  private static final long INTERVAL_MS = 500;
  private static final long GLANCE_MS = 5;

  private static final System.Logger LOG = System.getLogger(Writer.class.getName());

  private final Backlog backlog;
  private final Exporters exporters;
  private final StateFile state;
  private final Outbox flows;
  private final Outbox history;
  private final InstantSource clock;
  private final CountDownLatch stopping = new CountDownLatch(1);
  private final Set<String> failing = new HashSet<>();
  private List<FlowBuffer> inWrite = List.of();

  private interface Attempt {
    void run() throws IOException;
  }

  Writer(
      Backlog backlog,
      Exporters exporters,
      StateFile state,
      Proxy proxy,
      Identity identity,
      InstantSource clock) {
    this.backlog = backlog;
    this.exporters = exporters;
    this.state = state;
    this.clock = clock;
    flows = new Outbox(proxy, identity, FlowDatasets.FLOWS);
    history = new Outbox(proxy, identity, FlowDatasets.EXPORTER_HISTORY);
  }

  @Override
  public void run() {
    try {
      for (long began = System.nanoTime(); awaitTurn(began); ) {
        began = System.nanoTime();
        write(clock.millis());
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    // The first of these may only repeat a write that had failed.
    write(Long.MAX_VALUE);
    do {
      write(Long.MAX_VALUE);
    } while (flows.isEmpty() && backlog.seal() > 0);
    if (!flows.isEmpty()) {
      LOG.log(System.Logger.Level.WARNING, "Stopped with flows that could not be written");
    }
  }

  /** Ends the run once what has arrived is written, or has failed again. */
  void stop() {
    stopping.countDown();
  }

  /** Waits out the interval, unless much is ready. False means stop. */
  private boolean awaitTurn(long began) throws InterruptedException {
    while (System.nanoTime() - began < TimeUnit.MILLISECONDS.toNanos(INTERVAL_MS)
        && !(flows.isEmpty() && backlog.fillsAWrite())) {
      if (stopping.await(GLANCE_MS, TimeUnit.MILLISECONDS)) {
        return false;
      }
    }
    return stopping.getCount() > 0;
  }

  /** Flows come last, so that whoever sees one also finds its template saved and its count. */
  private void write(long nowMs) {
    if (flows.isEmpty()) {
      backlog.seal();
      inWrite = backlog.take();
      flows.put(inWrite.stream().flatMap(buffer -> buffer.rows().stream()).toList());
    }
    exporters.settle(nowMs);
    if (history.isEmpty()) {
      history.put(List.of(exporters.takeHistory()));
    }
    attempt("save templates", state::save);
    attempt("write the exporters' history", history::send);
    attempt("write flows", this::sendFlows);
    if (flows.isEmpty()) {
      backlog.release(inWrite);
      inWrite = List.of();
    }
  }

  private void sendFlows() {
    try {
      flows.send();
    } catch (InvalidRecord refusedForGood) {
      flows.pending().forEach(exporters::dropped);
      flows.put(List.of());
      throw refusedForGood;
    }
  }

  /** Logs the first of a run of failures, and its end. */
  private void attempt(String what, Attempt attempt) {
    try {
      attempt.run();
      if (failing.remove(what)) {
        LOG.log(System.Logger.Level.WARNING, "The collector can {0} again", what);
      }
    } catch (IOException | RuntimeException | OutOfMemoryError failure) {
      if (failing.add(what)) {
        LOG.log(
            System.Logger.Level.WARNING,
            "The collector cannot {0}, and keeps trying: {1}",
            what,
            failure.getMessage());
      }
    }
  }
}
