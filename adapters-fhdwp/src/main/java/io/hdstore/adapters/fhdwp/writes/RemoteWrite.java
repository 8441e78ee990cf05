package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.columns.RecordHash;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.WriteState;
import io.hdstore.domain.column.Rows;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A write to another process. It waits only for credit and for receipts. */
final class RemoteWrite implements Write {
  private final Outflow outflow;
  private final WriteRequest request;
  private final Consumer<Outflow> pool;
  private final RecordHash hash = new RecordHash();
  private WriteState state = WriteState.OPEN;
  private String mark = Move.START;

  /** Whether the server has handled everything sent, so that no error can still be on its way. */
  private boolean settled;

  RemoteWrite(Outflow outflow, WriteRequest request, Consumer<Outflow> pool) {
    this.outflow = outflow;
    this.request = request;
    this.pool = pool;
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    Optional<Receipt> earlier = step(() -> outflow.ask(Frame.empty(FrameType.ASK_RECEIPT, 0)));
    settled = true;
    return earlier;
  }

  @Override
  public void append(Rows rows) {
    add(null, rows);
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    add(batch, rows);
  }

  @Override
  public void moveTo(String to) {
    if (request.move() == null) {
      throw Move.absent();
    }
    Move.checkMark(to);
    mark = to;
  }

  @Override
  public Receipt commit() {
    PayloadWriter out = new PayloadWriter().putLong(request.verifyHash() ? hash.value() : 0);
    Frame end = (request.move() == null ? out : out.putText(mark)).frame(FrameType.END_OF_BATCH, 0);
    Receipt receipt =
        step(() -> outflow.ask(end).orElseThrow(() -> Frame.malformed("a commit has no receipt")));
    state = WriteState.COMMITTED;
    pool.accept(outflow);
    return receipt;
  }

  @Override
  public void close() {
    if (state == WriteState.OPEN) {
      state = WriteState.DISCARDED;
      if (outflow.discard() && settled) {
        pool.accept(outflow);
      } else {
        outflow.close();
      }
    }
  }

  void send(Chunk chunk) {
    settled = false;
    step(
        () -> {
          outflow.send(chunk.frame);
          return chunk;
        });
  }

  private void add(@Nullable BatchId batch, Rows rows) {
    step(() -> chunksOf(batch, rows)).forEach(this::send);
    if (request.verifyHash()) {
      hash.add(rows);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Only the very same rows are known to be in the chunk.
  private static List<Chunk> chunksOf(@Nullable BatchId batch, Rows rows) {
    ChunkFeed.Origin origin = ChunkFeed.ORIGIN.isBound() ? ChunkFeed.ORIGIN.get() : null;
    return origin != null && origin.rows() == rows && Objects.equals(origin.batch(), batch)
        ? List.of(origin.chunk())
        : Chunk.ofColumns(batch, rows);
  }

  private <T> T step(Supplier<T> step) {
    state.checkOpen();
    try {
      return step.get();
    } catch (RuntimeException | Error failure) {
      settled = false;
      close();
      throw failure;
    }
  }
}
