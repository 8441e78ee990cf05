package io.hdstore.sdk.ingest;

import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.record.RecordCodec;
import io.hdstore.domain.record.RecordFault;
import io.hdstore.domain.schema.Schema;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A dataset as a program writes to it. Any number of threads may share it. */
public final class Dataset {
  private final Schema schema;
  private final Deliveries deliveries;
  private final NamedValues values;
  private volatile @Nullable RecordCodec codec;

  Dataset(Schema schema, Deliveries deliveries) {
    if (schema.isLookup()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot add records to "
              + schema.id()
              + ": a lookup table is replaced by loading a file");
    }
    this.schema = schema;
    this.deliveries = deliveries;
    this.values = new NamedValues(schema);
  }

  public Schema schema() {
    return schema;
  }

  /** The position of a field, for a {@link RecordWriter}. */
  public int field(String name) {
    return values.position(name, 0);
  }

  /** The ID of the dataset's batches that cover these Unix seconds. */
  public BatchId batchOf(long start, long end) {
    return BatchId.ofTime(start, end, schema.interval());
  }

  /** The bytes in a fixed-width record. It fails if the schema gives some field no width. */
  public int recordLength() {
    return codec().length();
  }

  /**
   * One fixed-width record, in a new array.
   *
   * @throws InvalidRecord for a key that is no field, a missing value, or one that does not fit
   */
  public byte[] encode(Map<String, ?> record) {
    RowsBuilder row = new RowsBuilder(schema);
    row.add(values.of(record, 0));
    try {
      return codec().encode(row.rows());
    } catch (RecordFault fault) {
      throw new InvalidRecord(0, fault.field(), fault.getMessage());
    }
  }

  /** Collects records into Arrow batches, whose memory comes from the allocator. */
  public ArrowBuilder arrowBuilder(BufferAllocator allocator) {
    return new ArrowBuilder(schema, values, allocator);
  }

  /** Begins a write to one storage node, under a new ID. */
  public IngestWrite beginWrite() {
    return begin(null, false);
  }

  /** Begins a write that adds nothing if one with this ID has committed, even in an earlier run. */
  public IngestWrite beginWrite(String id) {
    return begin(id, false);
  }

  /** Begins a write that every cluster stores, and that queries count once. */
  public IngestWrite beginBroadcast() {
    return begin(null, true);
  }

  public IngestWrite beginBroadcast(String id) {
    return begin(id, true);
  }

  NamedValues values() {
    return values;
  }

  RecordCodec codec() {
    RecordCodec known = codec;
    if (known == null) {
      known = RecordCodec.of(schema);
      codec = known;
    }
    return known;
  }

  private IngestWrite begin(@Nullable String id, boolean broadcast) {
    return new IngestWrite(this, deliveries, deliveries.begin(schema, id, broadcast));
  }
}
