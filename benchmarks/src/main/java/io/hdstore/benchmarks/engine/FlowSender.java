package io.hdstore.benchmarks.engine;

import io.hdstore.benchmarks.workload.Datagrams;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** One exporter, on loopback. It needs Linux, which shows how much waits in a socket. */
public final class FlowSender implements AutoCloseable {
  private static final long NAP_NANOS = 200_000;

  /** So few datagrams fit the smallest usual socket buffer. */
  private static final int BURST = 64;

  private final DatagramChannel channel = DatagramChannel.open();
  private final int port;
  private int sequence;

  public FlowSender(FlowCollector collector) throws IOException {
    port = collector.port();
    channel.connect(new InetSocketAddress(InetAddress.ofLiteral(ServerProcess.LOOPBACK), port));
    send(Datagrams.exportedAt(Datagrams.template(), Instant.now().getEpochSecond()));
  }

  /** Sends flows of the present at an even rate, or as near to it as it can. */
  public void sendEvenly(Datagrams datagrams, long count, Duration span) throws IOException {
    long start = System.nanoTime();
    for (long sent = 0; sent < count; LockSupport.parkNanos(NAP_NANOS)) {
      long due =
          Math.min(count, (long) ((double) count * (System.nanoTime() - start) / span.toNanos()));
      long now = Instant.now().getEpochSecond();
      for (; sent < due; sent++) {
        send(Datagrams.exportedAt(datagrams.get(sent), now));
      }
    }
    awaitReceipt();
  }

  /** Sends each datagram once, no faster than the collector takes them. */
  public void sendAll(Datagrams datagrams) throws IOException {
    for (int sent = 0; sent < datagrams.count(); sent++) {
      send(datagrams.get(sent));
      if (sent % BURST == 0) {
        awaitReceipt();
      }
    }
    awaitReceipt();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /**
   * @throws IOException if nothing listens on the port
   */
  static long queuedBytes(int port) throws IOException {
    for (String table : List.of("/proc/net/udp", "/proc/net/udp6")) {
      for (String line :
          Files.exists(Path.of(table)) ? Files.readAllLines(Path.of(table)) : List.<String>of()) {
        String[] cells = line.strip().split(" +", -1);
        if (cells[1].endsWith(":%04X".formatted(port))) {
          return Long.parseLong(cells[4].substring(cells[4].indexOf(':') + 1), 16);
        }
      }
    }
    throw new IOException("Nothing listens on UDP port " + port);
  }

  private void awaitReceipt() throws IOException {
    while (queuedBytes(port) > 0) {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  public void send(ByteBuffer datagram) throws IOException {
    channel.write(Datagrams.numbered(datagram, sequence++));
  }
}
