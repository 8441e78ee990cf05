package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;

/**
 * The datagrams between the receiver and the decoder, in a bounded number of trays. They lie
 * outside the heap, so a burst waits here without lengthening the pauses of the garbage collector.
 */
final class Inbox {
  static final int MAX_DATAGRAM = 65_535;
  private static final int TRAY_BYTES = 512 << 10;

  /** Before each datagram: its length (4), port (4), sender (16) and arrival (8). */
  private static final int LABEL = 32;

  private final BlockingDeque<Tray> free = new LinkedBlockingDeque<>();
  private final BlockingQueue<Tray> filled = new LinkedBlockingQueue<>();
  private final int capacity;
  private int allocated;

  /** Some datagrams, in the order of their arrival. */
  static final class Tray {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(TRAY_BYTES);

    boolean isEmpty() {
      return bytes.position() == 0;
    }

    boolean isFull() {
      return bytes.remaining() < LABEL + MAX_DATAGRAM;
    }

    long firstArrivalMs() {
      return bytes.getLong(LABEL - Long.BYTES);
    }

    /** Adds the channel's next datagram, and returns whether it had one. */
    boolean receive(DatagramChannel channel, long nowMs) throws IOException {
      int label = bytes.position();
      int end = label;
      try {
        if (channel.receive(bytes.position(label + LABEL)) instanceof InetSocketAddress from) {
          end = bytes.position();
          Value.Address sender = Addresses.of(from.getAddress());
          bytes.position(label).putInt(end - label - LABEL).putInt(from.getPort());
          bytes.putLong(sender.high()).putLong(sender.low()).putLong(nowMs);
        }
      } finally {
        bytes.position(end);
      }
      return end > label;
    }

    /** Gives out each datagram in turn, as a copy in this array. */
    void forEach(byte[] data, BiConsumer<Value.Address, Datagram> action) {
      for (bytes.flip(); bytes.hasRemaining(); ) {
        int length = bytes.getInt();
        int port = bytes.getInt();
        Value.Address sender = new Value.Address(bytes.getLong(), bytes.getLong());
        long receivedMs = bytes.getLong();
        bytes.get(data, 0, length);
        action.accept(sender, new Datagram(data, length, port, receivedMs));
      }
    }
  }

  Inbox(long bytes) {
    capacity = Math.clamp(bytes / TRAY_BYTES, 4, Integer.MAX_VALUE);
  }

  /** An empty tray for the receiver, which waits if all are in use. */
  Tray emptyTray() throws InterruptedException {
    if (free.isEmpty() && allocated < capacity) {
      try {
        allocated++;
        return new Tray();
      } catch (OutOfMemoryError noRoomOutsideTheHeap) {
        allocated = capacity;
      }
    }
    return free.takeFirst();
  }

  void deliver(Tray tray) {
    filled.add(tray);
  }

  /** The next tray. An empty one is the last. */
  Tray take() throws InterruptedException {
    return filled.take();
  }

  void release(Tray tray) {
    tray.bytes.clear();
    free.addFirst(tray);
  }

  boolean isEmpty() {
    return filled.isEmpty();
  }

  boolean isNearlyFull() {
    return filled.size() >= capacity * 3L / 4;
  }
}
