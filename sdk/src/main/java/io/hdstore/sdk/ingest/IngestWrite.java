package io.hdstore.sdk.ingest;

import io.hdstore.adapters.fhdwp.writes.Chunk;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.WriteState;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.value.Value;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/**
 * Records that commit together or not at all, used by one thread at a time. They leave as they are
 * added, so the service may refuse one at any later call, which discards the write.
 */
public final class IngestWrite implements AutoCloseable {
  private static final int RECORD_BYTES_PER_CHUNK = 256 << 10;

  private final Dataset dataset;
  private final Deliveries deliveries;
  private final Delivery delivery;
  private final RecordWriter writer;

  /** Fixed-width records that wait to fill a chunk. They come after any in the writer. */
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();

  private WriteState state = WriteState.OPEN;
  private @Nullable BatchId batch;
  private boolean hasEncoded;
  private long records;

  IngestWrite(Dataset dataset, Deliveries deliveries, Delivery delivery) {
    this.dataset = dataset;
    this.deliveries = deliveries;
    this.delivery = delivery;
    this.writer = new RecordWriter(this, dataset.schema());
  }

  /** The ID under which the write enters the ledger. */
  public String id() {
    return Objects.requireNonNull(delivery.request.id());
  }

  /**
   * Has the service refuse any further record that does not belong under this batch ID. With none,
   * as at first, each record goes to the batch that its own values name.
   */
  public IngestWrite batch(@Nullable BatchId id) {
    if (!Objects.equals(id, batch)) {
      if (id != null) {
        var _ = id.values(dataset.schema());
      }
      flush();
      batch = id;
    }
    return this;
  }

  public RecordWriter writer() {
    return writer;
  }

  /**
   * Adds a record from its values by name.
   *
   * @throws InvalidRecord if it does not fit. It is left out, and the write goes on
   */
  public IngestWrite insert(Map<String, ?> record) {
    writer.checkBetweenRecords();
    @Nullable Value[] values = dataset.values().of(record, writer.position());
    for (int field = 0; field < values.length; field++) {
      writer.add(field, values[field]);
    }
    writer.endRecord();
    return this;
  }

  /** Adds one fixed-width record, or several in a row. */
  public IngestWrite insert(byte[] fixedWidth) {
    state.checkOpen();
    int count = dataset.codec().count(fixedWidth.length);
    writer.flush();
    int length = dataset.recordLength();
    int step = length * Math.max(1, RECORD_BYTES_PER_CHUNK / length);
    for (int from = 0; from < fixedWidth.length; from += step) {
      encoded.write(fixedWidth, from, Math.min(step, fixedWidth.length - from));
      hasEncoded = true;
      if (encoded.size() >= step) {
        sendEncoded();
      }
    }
    records += count;
    return this;
  }

  public IngestWrite insert(List<byte[]> fixedWidth) {
    fixedWidth.forEach(record -> dataset.codec().count(record.length));
    fixedWidth.forEach(this::insert);
    return this;
  }

  /** Adds a copy of an Arrow batch, whose columns are matched to fields as a file's are. */
  public IngestWrite insert(VectorSchemaRoot root) {
    return insert(root, new DictionaryProvider.MapDictionaryProvider());
  }

  public IngestWrite insert(VectorSchemaRoot root, DictionaryProvider dictionaries) {
    flush();
    discardingOnFailure(() -> ArrowChunks.send(batch, root, dictionaries, delivery::add));
    records += root.getRowCount();
    return this;
  }

  /**
   * Sends the end-of-batch marker, and waits only while too many writes are in flight. A failure is
   * also thrown by the client's next {@link IngestClient#flush}.
   *
   * @return completes once every record is durable and visible
   */
  public CompletableFuture<Write.Receipt> endOfBatch() {
    return end(false);
  }

  /** Sends the end-of-batch marker, and returns once every record is durable and visible. */
  public Write.Receipt commit() {
    try {
      return end(true).join();
    } catch (CompletionException failure) {
      throw Delivery.unchecked(failure);
    }
  }

  /** Sends the bad batch notice, which discards this write and no other. */
  public void badBatch() {
    if (state == WriteState.COMMITTED) {
      state.checkOpen();
    }
    close();
  }

  /** Without an end-of-batch this is the bad batch notice. */
  @Override
  public void close() {
    if (state == WriteState.OPEN) {
      state = WriteState.DISCARDED;
      delivery.discard();
    }
  }

  void beforeRecord() {
    state.checkOpen();
    if (hasEncoded) {
      sendEncoded();
    }
  }

  long recordsBeforeWriter() {
    return records;
  }

  void send(Rows rows) {
    discardingOnFailure(() -> Chunk.ofColumns(batch, rows).forEach(delivery::add));
    records += rows.size();
  }

  InvalidRecord discarding(InvalidRecord reason) {
    close();
    return reason;
  }

  private CompletableFuture<Write.Receipt> end(boolean awaited) {
    flush();
    state = WriteState.COMMITTED;
    return deliveries.end(delivery, awaited);
  }

  private void flush() {
    beforeRecord();
    writer.flush();
  }

  private void sendEncoded() {
    byte[] bytes = encoded.toByteArray();
    encoded.reset();
    hasEncoded = false;
    discardingOnFailure(() -> delivery.add(Chunk.ofRecords(batch, bytes, 0, bytes.length)));
  }

  private void discardingOnFailure(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }
}
