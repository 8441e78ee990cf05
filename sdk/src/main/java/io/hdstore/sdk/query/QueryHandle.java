package io.hdstore.sdk.query;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.interchange.arrow.ArrowBatches;
import io.hdstore.interchange.arrow.ArrowResults;
import io.hdstore.interchange.query.BatchRange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.OversizedAllocationException;
import org.jspecify.annotations.Nullable;

/**
 * One query and its result. It is sent at its first use, read once by one thread, and cancelled
 * from any. Closing it reports the ending: complete if it was read to its end, and otherwise
 * cancel. The methods that take the whole result close it themselves.
 */
public final class QueryHandle implements AutoCloseable {
  /** The key in a table's metadata that marks it as partial. Its value says what is lacking. */
  public static final String PARTIAL = "partial";

  private static final long BATCH_BYTES = 64 << 20;

  private final Run run;
  private final RunResult result;
  private final TypeHints hints;
  private final BufferAllocator allocator;
  private final ArrowBatches batches;
  private @Nullable VectorSchemaRoot batch;
  private @Nullable Accounting accounting;
  private boolean closed;

  QueryHandle(Run run, RunResult result, TypeHints hints, BufferAllocator allocator) {
    this.run = run;
    this.result = result;
    this.hints = hints;
    this.allocator = allocator;
    this.batches = new ArrowBatches(result, allocator, BATCH_BYTES);
    run.onClose(this::release);
  }

  public long id() {
    return run.id();
  }

  /** Replaces the client's time-out. */
  public QueryHandle timeout(Duration limit) {
    run.timeout(limit);
    return this;
  }

  /** Goes on without the nodes that fail, which {@link #errors} then names. */
  public QueryHandle allowPartial() {
    run.allowPartial();
    return this;
  }

  /** The columns, with any notices and what is known to be lacking as metadata. */
  public synchronized Schema schema() {
    Schema schema = hints.schema(result.columns(), result.notices());
    Map<String, String> metadata = new HashMap<>(schema.getCustomMetadata());
    if (isPartial()) {
      metadata.put(
          PARTIAL, errors().stream().map(NodeError::message).collect(Collectors.joining("\n")));
    }
    return new Schema(schema.getFields(), metadata);
  }

  /** Waits for more rows and puts them in {@link #batch}, or returns false at the end. */
  public synchronized boolean next() {
    VectorSchemaRoot root = batch();
    return inArrow(
        () -> {
          try (ArrowRecordBatch next = batches.next()) {
            root.clear();
            if (next != null) {
              new VectorLoader(root).load(next);
            }
            return next != null;
          }
        });
  }

  /** The latest rows. It is the same object throughout, and the handle closes it. */
  public synchronized VectorSchemaRoot batch() {
    requireOpen();
    if (batch == null) {
      batch = VectorSchemaRoot.create(schema(), allocator);
    }
    return batch;
  }

  /** Gives each batch to the action as it arrives. A batch is valid until the action returns. */
  public void forEachBatch(Consumer<VectorSchemaRoot> action) {
    try (this) {
      while (next()) {
        action.accept(batch());
      }
    }
  }

  /** The rest of the result as one table, which the caller closes. */
  public synchronized VectorSchemaRoot toTable() {
    try (this;
        VectorSchemaRoot all = VectorSchemaRoot.create(schema(), allocator)) {
      while (next()) {
        inArrow(() -> ArrowTables.append(all, batch()));
      }
      return ArrowTables.move(all, schema(), allocator);
    }
  }

  /** The rest of the result as an Arrow IPC stream. */
  public byte[] toIpc() {
    if (run.shortfall().isAllowed()) {
      // The mark goes at the head of the stream, and is known only at the end of the result.
      try (VectorSchemaRoot table = toTable()) {
        return ArrowTables.toIpc(table);
      }
    }
    var bytes = new ByteArrayOutputStream();
    try {
      writeIpc(bytes);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  /** Streams the rest as Arrow IPC. After a failure, no reader takes the output for a whole one. */
  public synchronized void writeIpc(OutputStream out) throws IOException {
    try (this) {
      requireOpen();
      ArrowResults.write(result, schema(), out);
    }
  }

  /** What became of the window's batches. The first call must come before the handle closes. */
  public synchronized Accounting accounting() {
    if (accounting == null) {
      if (closed) {
        throw new IllegalStateException(
            "The query's snapshot is gone. Call accounting() before taking the whole result");
      }
      result.started();
      accounting = Accounting.of(run.manifest());
    }
    return accounting;
  }

  /** Whether records are lacking so far, which only {@link #allowPartial} permits. */
  public boolean isPartial() {
    return !errors().isEmpty();
  }

  public List<NodeError> errors() {
    return run.shortfall().errors();
  }

  /** The batches that the filter node ruled out, and that gave a record all the same. */
  public List<BatchRange> filterFalseNegatives() {
    return run.falseNegatives();
  }

  /** What the storage nodes have done, complete after the last batch. */
  public synchronized ScanStats stats() {
    return result.stats();
  }

  /** Stops the query on every node, and makes its reader fail. */
  public void cancel() {
    run.lifecycle().cancel();
  }

  @Override
  public void close() {
    if (result.isExhausted()) {
      run.lifecycle().complete();
    }
    run.close();
  }

  private synchronized void release() {
    closed = true;
    try (var _ = batch) {
      result.close();
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new HdException(
          ErrorCode.QUERY_CANCELLED, "The query is closed. Its result can be read only once");
    }
  }

  private <T> T inArrow(Supplier<T> step) {
    return result.guarded(
        () -> {
          try {
            return step.get();
          } catch (OutOfMemoryException | OversizedAllocationException full) {
            throw new HdException(
                ErrorCode.OUT_OF_MEMORY,
                "The result does not fit Arrow's memory. Narrow it, or read it in batches",
                full);
          }
        });
  }
}
