package io.hdstore.adapters.collector;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.DatagramChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Moves datagrams from the sockets to the inbox, and does nothing that could keep it away. */
final class Receiver implements Runnable, AutoCloseable {
  /** The system may grant less. */
  private static final int SOCKET_BUFFER = 64 << 20;

  /** How long a datagram waits for others to share its tray. */
  private static final long LINGER_MS = 10;

  /** One socket gives no more than this at a time, so that a flood on it starves no other. */
  private static final int TURN = 256;

  /** Waking for each datagram of a busy exporter would cost more than reading it. */
  private static final long NAP_NANOS = 200_000;

  private static final System.Logger LOG = System.getLogger(Receiver.class.getName());

  private final Selector selector = Selector.open();
  private final List<DatagramChannel> channels = new ArrayList<>();
  private final Inbox inbox;
  private final InstantSource clock;
  private volatile boolean stopping;
  private Inbox.Tray tray = new Inbox.Tray();
  private boolean hasFailed;

  Receiver(Inbox inbox, InstantSource clock) throws IOException {
    this.inbox = inbox;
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
    try {
      while (!stopping) {
        receiveOrWait();
      }
      // What the sockets hold is taken too, but busy exporters are not waited for.
      for (int turns = 0; turns < TURN && receiveOrWait() > 0; turns++) {}
      if (!tray.isEmpty()) {
        deliver();
      }
      inbox.deliver(tray);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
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

  private int receiveOrWait() throws InterruptedException {
    int received = 0;
    try {
      long now = clock.millis();
      for (DatagramChannel channel : channels) {
        for (int turn = 0; turn < TURN && tray.receive(channel, now); turn++) {
          received++;
          if (tray.isFull()) {
            deliver();
          }
        }
      }
      if (!tray.isEmpty()
          && inbox.isEmpty()
          && Math.abs(now - tray.firstArrivalMs()) >= LINGER_MS) {
        deliver();
      }
      if (received == 0 && !stopping) {
        selector.select(_ -> {}, tray.isEmpty() ? 0 : LINGER_MS);
      } else if (received < TURN) {
        LockSupport.parkNanos(NAP_NANOS);
      }
    } catch (IOException failure) {
      LOG.log(
          hasFailed ? System.Logger.Level.DEBUG : System.Logger.Level.ERROR,
          "Cannot receive flows",
          failure);
      hasFailed = true;
    }
    return received;
  }

  private void deliver() throws InterruptedException {
    inbox.deliver(tray);
    tray = inbox.emptyTray();
  }
}
