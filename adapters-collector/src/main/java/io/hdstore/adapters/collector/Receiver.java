package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.domain.value.Addresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Reads the sockets on one thread, and decodes each datagram as it comes. */
final class Receiver implements Runnable, AutoCloseable {
  /** The system may grant less. */
  private static final int SOCKET_BUFFER = 64 << 20;

  private static final int MAX_DATAGRAM = 65_535;

  /** One socket gives no more than this at a time, so that a flood on it starves no other. */
  private static final int TURN = 256;

  /** Waking for each datagram of a busy exporter would cost more than decoding it. */
  private static final long NAP_NANOS = 200_000;

  private static final System.Logger LOG = System.getLogger(Receiver.class.getName());

  private final Selector selector = Selector.open();
  private final List<DatagramChannel> channels = new ArrayList<>();
  private final byte[] data = new byte[MAX_DATAGRAM + Wire.SLACK];
  private final ByteBuffer arrived = ByteBuffer.allocateDirect(MAX_DATAGRAM);
  private final Exporters exporters;
  private final FlowSink sink;
  private final InstantSource clock;
  private volatile boolean stopping;

  Receiver(Exporters exporters, FlowSink sink, InstantSource clock) throws IOException {
    this.exporters = exporters;
    this.sink = sink;
    this.clock = clock;
  }

  /** Returns the port. */
  int listen(InetSocketAddress address) throws IOException {
    DatagramChannel channel = DatagramChannel.open();
    channels.add(channel);
    channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER);
    channel.bind(address).configureBlocking(false).register(selector, SelectionKey.OP_READ);
    return channel.socket().getLocalPort();
  }

  int socketBuffer() throws IOException {
    return channels.getFirst().getOption(StandardSocketOptions.SO_RCVBUF);
  }

  @Override
  public void run() {
    boolean warned = false;
    while (!stopping) {
      try {
        int received = receiveAll();
        if (received == 0) {
          selector.select(_ -> {});
        } else if (received < TURN) {
          LockSupport.parkNanos(NAP_NANOS);
        }
      } catch (IOException | RuntimeException | OutOfMemoryError failure) {
        LOG.log(
            warned ? System.Logger.Level.DEBUG : System.Logger.Level.ERROR,
            "Cannot receive flows",
            failure);
        warned = true;
      }
    }
    drain();
  }

  void stop() {
    stopping = true;
    selector.wakeup();
  }

  @Override
  public void close() throws IOException {
    selector.close();
    for (DatagramChannel channel : channels) {
      channel.close();
    }
  }

  /** Takes what the sockets hold at a stop, but does not wait for busy exporters to pause. */
  private void drain() {
    try {
      for (int turns = 0; turns < TURN && receiveAll() > 0; turns++) {}
    } catch (IOException failure) {
      LOG.log(System.Logger.Level.WARNING, "Cannot receive the last flows", failure);
    }
  }

  private int receiveAll() throws IOException {
    int received = 0;
    for (DatagramChannel channel : channels) {
      for (int turn = 0; turn < TURN && receive(channel); turn++) {
        received++;
      }
    }
    return received;
  }

  private boolean receive(DatagramChannel channel) throws IOException {
    if (!(channel.receive(arrived.clear()) instanceof InetSocketAddress sender)) {
      return false;
    }
    int length = arrived.position();
    arrived.get(0, data, 0, length);
    Datagram datagram = new Datagram(data, length, sender.getPort(), clock.millis());
    exporters.receive(Addresses.of(sender.getAddress()), datagram, sink);
    return true;
  }
}
