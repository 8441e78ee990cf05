package io.hdstore.application.scan;

import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.scan.ScanCounters;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands out a scan's rows up to its limit, and accounts for the heap that they take meanwhile. */
final class ScanStream implements RowStream {
  /** Gives a scan's rows in runs, which may be empty, and then null. */
  interface Source {
    @Nullable List<Rows> next();

    /** The bytes that it holds for later runs. */
    default long withheld() {
      return 0;
    }
  }

  private final Deque<Rows> ready = new ArrayDeque<>();
  private final ScanCounters counters;
  private final HeapShare.Claim room;
  private final Backlogs.Backlog backlog;
  private @Nullable Source source;
  private @Nullable HdException discarded;
  private long remaining;
  private long readyBytes;

  ScanStream(
      Source source,
      HeapShare.Claim room,
      long limit,
      ScanCounters counters,
      Function<Consumer<HdException>, Backlogs.Backlog> backlog) {
    this.room = room;
    this.source = source;
    this.remaining = limit;
    this.counters = counters;
    this.backlog = backlog.apply(this::discard);
  }

  @Override
  public synchronized @Nullable Rows next() {
    if (discarded != null) {
      throw discarded;
    }
    while (remaining > 0 && source != null) {
      Rows rows = ready.poll();
      if (rows == null) {
        List<Rows> more = read(source);
        if (more == null) {
          break;
        }
        ready.addAll(more);
        readyBytes = more.stream().mapToLong(Rows::bytes).sum();
      } else if (rows.size() > 0) {
        backlog.hold(readyBytes + source.withheld());
        readyBytes -= rows.bytes();
        rows = rows.slice(0, (int) Math.min(rows.size(), remaining));
        remaining -= rows.size();
        counters.returned(rows);
        if (remaining == 0) {
          close();
        }
        return rows;
      }
    }
    close();
    return null;
  }

  @Override
  public synchronized void close() {
    source = null;
    ready.clear();
    room.release();
    backlog.hold(0);
  }

  private synchronized void discard(HdException reason) {
    discarded = reason;
    close();
  }

  private @Nullable List<Rows> read(Source open) {
    backlog.hold(0);
    if (open.withheld() == 0) {
      backlog.awaitRoom();
    }
    room.resume();
    try {
      return open.next();
    } finally {
      room.pause();
    }
  }
}
