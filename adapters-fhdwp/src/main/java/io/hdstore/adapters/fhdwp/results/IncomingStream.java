package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.columns.PieceReader;
import io.hdstore.adapters.fhdwp.columns.RecordHash;
import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a node's scan. Frames wait as they came, and those who call {@link #next} decode
 * them, so the event loop stays free and the credit bounds the memory.
 */
final class IncomingStream implements RowStream {
  private record End(long records, long hash) {}

  private final Connection connection;
  private final String node;
  private final int id;
  private final Opening opening;
  private final Consumer<ScanStats> stats;
  private final Runnable onEnd;
  private final Deque<Frame> waiting = new ArrayDeque<>();
  private final RecordHash hash = new RecordHash();

  /** Held by a reader for a whole call, so that frames are counted and hashed in order. */
  private final Object reading = new Object();

  private long records;
  private long credit;
  private int used;
  private @Nullable End end;
  private @Nullable RuntimeException failure;
  private boolean closed;

  IncomingStream(
      Connection connection,
      String node,
      int id,
      Opening opening,
      Consumer<ScanStats> stats,
      Runnable onEnd) {
    this.connection = connection;
    this.node = node;
    this.id = id;
    this.opening = opening;
    this.stats = stats;
    this.onEnd = onEnd;
    this.credit = opening.credit();
  }

  static HdException failureOf(String node, String cause) {
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE, "Cannot read from the storage node " + node + ": " + cause);
  }

  synchronized void receive(Frame frame) {
    switch (frame.type()) {
      case STATISTICS -> stats.accept(Statistics.read(frame));
      case COLUMNS -> {
        if (credit <= 0) {
          throw Frame.malformed("it was sent without credit");
        }
        credit -= frame.cost();
        waiting.add(frame);
      }
      case END_OF_BATCH -> {
        PayloadReader in = frame.reader();
        end = new End(in.getLong(), in.getLong());
        onEnd.run();
      }
      case ERROR -> {
        RuntimeException told = Failures.read(frame);
        fail(
            told instanceof HdException known && known.code() == ErrorCode.UPSTREAM_UNAVAILABLE
                ? failureOf(node, known.getMessage())
                : told);
      }
      default -> throw frame.unexpected();
    }
    notifyAll();
  }

  /** From now on the stream throws this, unless it has failed already. */
  synchronized void fail(RuntimeException reason) {
    if (failure == null) {
      stop();
      failure = reason;
    }
  }

  @Override
  public @Nullable Rows next() {
    synchronized (reading) {
      Frame frame = take();
      if (frame == null) {
        return null;
      }
      try {
        Rows rows = PieceReader.read(frame.reader());
        records += rows.size();
        if (opening.verifyHash()) {
          hash.add(rows);
        }
        return rows;
      } catch (HdException malformed) {
        HdException named = failureOf(node, malformed.getMessage());
        fail(named);
        throw named;
      }
    }
  }

  @Override
  public synchronized void close() {
    stop();
    closed = true;
  }

  private synchronized @Nullable Frame take() {
    while (failure == null && !closed && waiting.isEmpty() && end == null) {
      try {
        wait();
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        fail(new HdException(ErrorCode.QUERY_CANCELLED, "The query was interrupted"));
      }
    }
    if (failure != null) {
      throw failure;
    }
    Frame frame = waiting.poll();
    if (frame != null) {
      returnCredit(frame.cost());
    } else if (!closed) {
      verify(Objects.requireNonNull(end));
    }
    return frame;
  }

  private void returnCredit(int cost) {
    used += cost;
    if (used >= opening.credit() / 4 && end == null) {
      connection.send(Frame.credit(id, used));
      credit += used;
      used = 0;
    }
  }

  private void verify(End stated) {
    if (stated.records() != records) {
      throw failureOf(node, "it sent %d rows, and counted %d".formatted(records, stated.records()));
    }
    if (opening.verifyHash()) {
      hash.verify(stated.hash(), "the storage node " + node);
    }
  }

  private void stop() {
    if (end == null && failure == null && !closed) {
      connection.send(Frame.empty(FrameType.CLOSE, id));
    }
    waiting.clear();
    onEnd.run();
    notifyAll();
  }
}
