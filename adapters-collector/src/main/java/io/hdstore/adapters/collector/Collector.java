package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.adapters.collector.exporter.StateFile;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.schema.Schema;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Collects flows into {@link FlowDatasets#FLOWS}, until it is closed. */
public final class Collector implements AutoCloseable {
  private static final int ENOUGH_SOCKET_BUFFER = 2 << 20;
  private static final long MAX_INBOX_BYTES = 512 << 20;
  private static final Duration LAST_WRITES = Duration.ofSeconds(30);

  private final List<InetSocketAddress> addresses = new ArrayList<>();
  private final Receiver receiver;
  private final Writer writer;
  private final Thread receiving;
  private final Thread decoding;
  private final Thread writing;

  /** Creates the datasets if they are missing, and starts to listen. */
  public Collector(
      CollectorSettings settings,
      Proxy proxy,
      Identity identity,
      PrometheusRegistry metrics,
      InstantSource clock)
      throws IOException {
    Exporters exporters = new Exporters(settings.rules());
    StateFile state = new StateFile(settings.stateFile(), exporters);
    state.restore();
    Backlog backlog = new Backlog(exporters, settings.bufferBytes() / 4 * 3);
    writer = new Writer(backlog, exporters, state, proxy, identity, clock);
    Inbox inbox = new Inbox(Math.min(MAX_INBOX_BYTES, settings.bufferBytes() / 4));
    receiver = new Receiver(inbox, clock);
    try {
      for (InetSocketAddress address : settings.addresses()) {
        listen(address);
      }
      create(FlowDatasets.FLOWS, proxy, identity);
      create(FlowDatasets.EXPORTER_HISTORY, proxy, identity);
    } catch (IOException | RuntimeException failure) {
      receiver.close();
      throw failure;
    }
    ExporterMetrics.register(exporters, metrics);
    receiving = Thread.ofPlatform().daemon().name("collector-receiver").start(receiver);
    decoding =
        Thread.ofPlatform()
            .daemon()
            .name("collector-decoder")
            .start(new Decoder(inbox, exporters, backlog, clock));
    writing = Thread.ofPlatform().daemon().name("collector-writer").start(writer);
  }

  /** Where it listens, with the ports that the system picked. */
  public List<InetSocketAddress> addresses() {
    return addresses;
  }

  /** What the operator should know about this machine. */
  public List<String> notices() throws IOException {
    int bytes = receiver.socketBuffer();
    return bytes >= ENOUGH_SOCKET_BUFFER
        ? List.of()
        : List.of(
            "The system gives a UDP socket only %s KiB, so bursts of flows may be lost. On Linux, raise net.core.rmem_max"
                .formatted(bytes >> 10));
  }

  /** Writes what has arrived before it returns, unless writes fail or stall. */
  @Override
  public void close() throws IOException {
    try (receiver) {
      receiver.stop();
      receiving.join();
      decoding.join();
      writer.stop();
      if (!writing.join(LAST_WRITES)) {
        writing.interrupt();
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void listen(InetSocketAddress address) throws IOException {
    try {
      addresses.add(new InetSocketAddress(address.getAddress(), receiver.listen(address)));
    } catch (BindException taken) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot collect on UDP %s:%s: %s. Choose another with HD_COLLECT_ADDRESSES"
              .formatted(address.getHostString(), address.getPort(), taken.getMessage()),
          taken);
    }
  }

  /** Only another schema under the name is fatal. After any other failure a write creates it. */
  private static void create(Schema dataset, Proxy proxy, Identity identity) {
    try {
      proxy.createDataset(identity, dataset);
    } catch (HdException failure) {
      if (failure.code() == ErrorCode.DATASET_EXISTS) {
        throw new HdException(
            failure.code(),
            "Cannot collect: the dataset %s exists, and does not have the collector's schema. Drop it, or use another data folder"
                .formatted(dataset.id()),
            failure);
      }
    }
  }
}
