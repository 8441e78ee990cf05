package io.hdstore.domain.block;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is known about a block without reading a chunk: its row count and each column's bounds.
 *
 * <p>Layout: the row count and the column count; then for each column its field ID, its null count
 * and, unless every row is null, its least and its greatest value.
 */
public final class BlockHeader {
  /** Far above any ID that a schema is given or grows to. */
  private static final int MAX_FIELD_ID = 1 << 20;

  private final int rows;
  private final @Nullable ColumnBounds[] boundsByFieldId;

  BlockHeader(int rows, Map<Integer, ColumnBounds> bounds) {
    this.rows = rows;
    this.boundsByFieldId = new ColumnBounds[Collections.max(bounds.keySet()) + 1];
    bounds.forEach((id, column) -> boundsByFieldId[id] = column);
  }

  public static BlockHeader read(MemorySegment bytes) {
    return read(bytes, 1);
  }

  /** Reads the header that is {@link #spanning} so many blocks. */
  public static BlockHeader read(MemorySegment bytes, int blocks) {
    ByteSource source = new ByteSource(bytes);
    int rows =
        ByteSource.checkStored(
            source.readCount(), (long) blocks * BlockEncoder.MAX_ROWS, "a count of rows");
    Map<Integer, ColumnBounds> bounds = new HashMap<>();
    for (int columns = source.readCount(); columns > 0; columns--) {
      int id = ByteSource.checkStored(source.readCount(), MAX_FIELD_ID, "a field ID");
      int nulls = source.readCount();
      bounds.put(
          id,
          nulls == rows
              ? new ColumnBounds(null, null, nulls)
              : new ColumnBounds(source.readValue(), source.readValue(), nulls));
    }
    return new BlockHeader(rows, bounds);
  }

  /** The header that these blocks would have as one. */
  public static BlockHeader spanning(List<BlockHeader> headers) {
    int rows = headers.stream().mapToInt(BlockHeader::rows).sum();
    Map<Integer, ColumnBounds> all = new HashMap<>();
    for (BlockHeader header : headers) {
      for (int id = 0; id < header.boundsByFieldId.length; id++) {
        ColumnBounds more = header.boundsByFieldId[id];
        if (more != null && more.min() != null && more.max() != null) {
          ColumnBounds known = all.getOrDefault(id, new ColumnBounds(null, null, rows));
          all.put(
              id,
              new ColumnBounds(
                  known.min() != null && known.min().compareTo(more.min()) < 0
                      ? known.min()
                      : more.min(),
                  known.max() != null && known.max().compareTo(more.max()) > 0
                      ? known.max()
                      : more.max(),
                  known.nullCount() - (header.rows - more.nullCount())));
        }
      }
    }
    return new BlockHeader(rows, all);
  }

  public int rows() {
    return rows;
  }

  /** The field's bounds. A field that the block does not hold is null in every row. */
  public ColumnBounds bounds(Field field) {
    ColumnBounds bounds = field.id() < boundsByFieldId.length ? boundsByFieldId[field.id()] : null;
    return bounds == null ? new ColumnBounds(null, null, rows) : bounds;
  }

  public boolean holdsAddresses(int fieldId) {
    ColumnBounds bounds = fieldId < boundsByFieldId.length ? boundsByFieldId[fieldId] : null;
    return bounds != null && bounds.min() instanceof Value.Address;
  }

  public byte[] toBytes() {
    ByteSink sink = new ByteSink(256);
    sink.writeCount(rows);
    sink.writeCount((int) Arrays.stream(boundsByFieldId).filter(Objects::nonNull).count());
    for (int id = 0; id < boundsByFieldId.length; id++) {
      ColumnBounds bounds = boundsByFieldId[id];
      if (bounds == null) {
        continue;
      }
      sink.writeCount(id);
      sink.writeCount(bounds.nullCount());
      if (bounds.min() != null && bounds.max() != null) {
        sink.writeValue(bounds.min());
        sink.writeValue(bounds.max());
      }
    }
    return sink.toBytes();
  }
}
