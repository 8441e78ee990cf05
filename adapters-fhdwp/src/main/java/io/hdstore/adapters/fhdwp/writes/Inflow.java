package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.adapters.fhdwp.link.Receiver;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A server's end of a connection, which carries one write at a time. Frames wait in a queue that
 * the credit bounds, and a worker takes them in order.
 */
final class Inflow implements Receiver {
  /** A connection starts with credit for one frame, and gets this when a write is admitted. */
  private static final int WINDOW = 4 << 20;

  private static final Duration TIME_TO_BEGIN = Duration.ofSeconds(30);

  private static final Set<FrameType> WITHIN_A_WRITE =
      EnumSet.of(
          FrameType.COLUMNS,
          FrameType.RECORDS,
          FrameType.ARROW,
          FrameType.ASK_RECEIPT,
          FrameType.END_OF_BATCH,
          FrameType.BAD_BATCH);

  private record Open(int stream, Write write, ChunkFeed feed, boolean moves) {}

  private final Beginnings beginnings = new Beginnings();
  private final Deque<Frame> waiting = new ArrayDeque<>();
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private final Executor workers;
  private final ClusterTls tls;
  private final WriteHandler handler;
  private @Nullable Connection connection;
  private long credit = 1;
  private boolean running;
  private boolean ended;
  private volatile boolean admitted;

  // Only the running worker uses these.
  private @Nullable Open open;
  private int owed;

  Inflow(Executor workers, ClusterTls tls, WriteHandler handler) {
    this.workers = workers;
    this.tls = tls;
    this.handler = handler;
  }

  /** Completes when the connection has ended and its write is closed. */
  CompletableFuture<?> finished() {
    return finished;
  }

  @Override
  public synchronized void opened(Connection opened) {
    connection = opened;
    opened.after(
        TIME_TO_BEGIN,
        () -> {
          if (!admitted) {
            opened.close();
          }
        });
  }

  @Override
  public synchronized void received(Frame frame) {
    if (credit <= 0) {
      throw Frame.malformed("it was sent without credit");
    }
    if (frame.stream() == 0) {
      throw frame.unexpected();
    }
    credit -= frame.cost();
    waiting.add(frame);
    wake();
  }

  @Override
  public void ended(HdException reason) {
    stop();
  }

  private synchronized void stop() {
    ended = true;
    wake();
  }

  private void wake() {
    if (!running) {
      running = true;
      workers.execute(this::run);
    }
  }

  private void run() {
    for (Frame frame; (frame = take()) != null; ) {
      Connection peer = Objects.requireNonNull(connection);
      boolean inPlace = isInPlace(frame);
      try {
        if (!inPlace) {
          throw frame.unexpected();
        }
        handle(frame, peer);
        owed += frame.cost();
        if (owed >= WINDOW / 4) {
          grant(peer);
        }
      } catch (RuntimeException | Error failure) {
        peer.fail(inPlace ? frame.stream() : 0, failure);
        stop();
      }
    }
  }

  private @Nullable Frame take() {
    synchronized (this) {
      if (!ended) {
        running = !waiting.isEmpty();
        return waiting.poll();
      }
      waiting.clear();
    }
    try {
      closeWrite();
    } finally {
      finished.complete(true);
    }
    return null;
  }

  private boolean isInPlace(Frame frame) {
    return open == null
        ? frame.type() == FrameType.BEGIN
        : frame.stream() == open.stream() && WITHIN_A_WRITE.contains(frame.type());
  }

  private void handle(Frame frame, Connection peer) {
    Open current = open;
    if (current == null) {
      begin(frame, peer);
      return;
    }
    switch (frame.type()) {
      case ASK_RECEIPT ->
          peer.send(Receipts.frame(frame.stream(), current.write().earlierReceipt()));
      case END_OF_BATCH -> {
        PayloadReader in = frame.reader();
        current.feed().verify(in.getLong());
        if (current.moves()) {
          current.write().moveTo(in.getText());
        }
        // The peer may have been revoked since the write began.
        var _ = tls.peer(peer.session());
        peer.send(Receipts.frame(frame.stream(), Optional.of(current.write().commit())));
        closeWrite();
      }
      case BAD_BATCH -> closeWrite();
      default -> current.feed().append(new Chunk(frame));
    }
  }

  private void begin(Frame frame, Connection peer) {
    WriteCall call = beginnings.read(frame, peer.session());
    if (tls.peer(peer.session()).isEmpty() && call.target() != Target.PROXY) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED, "Only the proxy takes writes without a member's certificate");
    }
    Write write = handler.begin(call);
    open =
        new Open(
            frame.stream(),
            write,
            new ChunkFeed(write, call.request()),
            call.request().move() != null);
    if (!admitted) {
      admitted = true;
      peer.admit();
      owed += WINDOW;
    }
  }

  private synchronized void grant(Connection peer) {
    credit += owed;
    peer.send(Frame.credit(0, owed));
    owed = 0;
  }

  private void closeWrite() {
    Open current = open;
    open = null;
    if (current != null) {
      current.write().close();
    }
  }
}
