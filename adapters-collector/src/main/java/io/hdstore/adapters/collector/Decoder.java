package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.datagram.Datagram;
import io.hdstore.adapters.collector.datagram.Wire;
import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.domain.value.Value;
import java.time.InstantSource;
import java.util.concurrent.locks.LockSupport;

/**
 * Decodes the inbox into the backlog. While the writer is behind, datagrams stay in the inbox,
 * where they are smaller. They do not stay for long, so that the counts are current during a stall
 * too.
 */
final class Decoder implements Runnable {
  private static final long MAX_WAIT_MS = 1500;
  private static final long GLANCE_NANOS = 1_000_000;
  private static final System.Logger LOG = System.getLogger(Decoder.class.getName());

  private final byte[] data = new byte[Inbox.MAX_DATAGRAM + Wire.SLACK];
  private final Inbox inbox;
  private final Exporters exporters;
  private final Backlog backlog;
  private final InstantSource clock;
  private boolean hasFailed;

  Decoder(Inbox inbox, Exporters exporters, Backlog backlog, InstantSource clock) {
    this.inbox = inbox;
    this.exporters = exporters;
    this.backlog = backlog;
    this.clock = clock;
  }

  @Override
  public void run() {
    try {
      for (Inbox.Tray tray = inbox.take(); !tray.isEmpty(); tray = inbox.take()) {
        while (backlog.fillsAWrite()
            && !inbox.isNearlyFull()
            && Math.abs(clock.millis() - tray.firstArrivalMs()) < MAX_WAIT_MS) {
          LockSupport.parkNanos(GLANCE_NANOS);
        }
        tray.forEach(data, this::decode);
        inbox.release(tray);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void decode(Value.Address sender, Datagram datagram) {
    try {
      exporters.receive(sender, datagram, backlog);
    } catch (RuntimeException | OutOfMemoryError failure) {
      LOG.log(
          hasFailed ? System.Logger.Level.DEBUG : System.Logger.Level.ERROR,
          "Cannot decode a datagram from " + sender,
          failure);
      hasFailed = true;
    }
  }
}
