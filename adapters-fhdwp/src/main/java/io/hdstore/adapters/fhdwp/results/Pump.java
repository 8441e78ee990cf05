package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.columns.Piece;
import io.hdstore.adapters.fhdwp.columns.RecordHash;
import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Reads one scan on a node and sends its rows. It holds a thread only while it has credit. */
final class Pump {
  /** Rows wait this long for more, so that a small answer and its end leave in one flush. */
  private static final Duration LINGER = Duration.ofMillis(2);

  private static final int FLUSH_BYTES = 128 << 10;

  private final Connection connection;
  private final Executor workers;
  private final int id;
  private final Opening opening;
  private final PreparedScan scan;
  private final Runnable onEnd;
  private final RecordHash hash = new RecordHash();

  // Only the running worker uses these.
  private @Nullable RowStream stream;
  private Rows rows = new Rows(0, List.of());
  private int position;
  private long records;

  private final List<Frame> held = new ArrayList<>();
  private int heldBytes;
  private long unsentBytes;
  private long credit;
  private boolean running;
  private boolean ended;

  Pump(
      Connection connection,
      Executor workers,
      int id,
      Opening opening,
      PreparedScan scan,
      Runnable onEnd) {
    this.connection = connection;
    this.workers = workers;
    this.id = id;
    this.opening = opening;
    this.scan = scan;
    this.onEnd = onEnd;
  }

  long queryId() {
    return opening.queryId();
  }

  synchronized void grant(int bytes) {
    credit += bytes;
    if (!running && !ended && mayRead()) {
      running = true;
      workers.execute(this::run);
    }
  }

  /** Ends the stream, with a last frame unless the caller has stopped listening. */
  synchronized void end(@Nullable Frame last) {
    if (ended) {
      return;
    }
    ended = true;
    if (last != null) {
      held.add(last);
      flush();
    }
    held.clear();
    onEnd.run();
    if (!running) {
      closeStream();
    }
  }

  private void run() {
    while (goesOn()) {
      try {
        step();
      } catch (RuntimeException | Error failure) {
        end(Failures.frame(id, failure));
      }
    }
  }

  private synchronized boolean goesOn() {
    running = !ended && mayRead();
    if (ended) {
      closeStream();
    } else if (!running) {
      flush();
    }
    return running;
  }

  /** Credit alone would let a caller that never reads its socket fill this node's memory. */
  private boolean mayRead() {
    return credit > 0 && unsentBytes < Opening.MAX_CREDIT;
  }

  private void step() {
    if (position < rows.size()) {
      Piece piece = Piece.at(rows, position);
      position = piece.to();
      hold(piece.writeTo(piece.newPayload()).frame(FrameType.COLUMNS, id));
      return;
    }
    stream = stream == null ? scan.open() : stream;
    Rows next = stream.next();
    if (next == null) {
      PayloadWriter out = new PayloadWriter().putLong(records);
      end(out.putLong(opening.verifyHash() ? hash.value() : 0).frame(FrameType.END_OF_BATCH, id));
      return;
    }
    rows = next;
    position = 0;
    records += next.size();
    if (opening.verifyHash()) {
      hash.add(next);
    }
  }

  private synchronized void hold(Frame frame) {
    if (ended) {
      return;
    }
    held.add(frame);
    heldBytes += frame.cost();
    credit -= frame.cost();
    if (heldBytes >= FLUSH_BYTES) {
      flush();
    } else if (held.size() == 1) {
      connection.after(LINGER, this::flush);
    }
  }

  private synchronized void flush() {
    if (held.isEmpty()) {
      return;
    }
    int bytes = heldBytes;
    unsentBytes += bytes;
    held.addFirst(Statistics.frame(id, scan.stats()));
    connection.send(held, () -> sent(bytes));
    held.clear();
    heldBytes = 0;
  }

  private synchronized void sent(int bytes) {
    unsentBytes -= bytes;
    grant(0);
  }

  private void closeStream() {
    if (stream != null) {
      stream.close();
      stream = null;
    }
  }
}
