package io.hdstore.domain.summary;

import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A small table with one row, a cell, for each batch and each value of one field, its dimension. It
 * is read like a block: the dimension has its value, the time index has its least value in the
 * cell, and {@link Statistic} names the other columns.
 *
 * <pre>
 * cells:4  columns:4  for each column, by rising ID: ID:4 end:4  the columns' chunks
 * </pre>
 */
public final class Summary {
  private final MemorySegment bytes;
  private final int columns;

  public Summary(MemorySegment bytes) {
    this.bytes = bytes;
    this.columns = bytes.get(ByteSource.INT, 4);
  }

  static byte[] write(int cells, Map<Integer, byte[]> chunksById) {
    Map<Integer, byte[]> chunks = new TreeMap<>(chunksById);
    ByteSink sink = new ByteSink(1024);
    sink.writeInt(cells);
    sink.writeInt(chunks.size());
    int end = 8 + 8 * chunks.size();
    for (Map.Entry<Integer, byte[]> chunk : chunks.entrySet()) {
      end += chunk.getValue().length;
      sink.writeInt(chunk.getKey());
      sink.writeInt(end);
    }
    chunks.values().forEach(chunk -> sink.writeBytes(chunk, 0, chunk.length));
    return sink.toBytes();
  }

  public int cells() {
    // A column takes some bytes for every page of cells.
    return ByteSource.checkStored(
        bytes.get(ByteSource.INT, 0), bytes.byteSize() * Page.ROWS, "a count of cells");
  }

  public boolean has(Field field) {
    return positionOf(field) >= 0;
  }

  /** The column, or null if the summary does not keep it. */
  public @Nullable ColumnChunk open(Field field) {
    int position = positionOf(field);
    if (position < 0) {
      return null;
    }
    long start = position == 0 ? 8 + 8L * columns : bytes.get(ByteSource.INT, 4 + 8L * position);
    long end = bytes.get(ByteSource.INT, 12 + 8L * position);
    return new ColumnChunk(bytes.asSlice(start, end - start), field.kind());
  }

  private int positionOf(Field field) {
    int low = 0;
    int high = columns - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int id = bytes.get(ByteSource.INT, 8 + 8L * middle);
      if (id == field.id()) {
        return middle;
      }
      if (id < field.id()) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return -1;
  }
}
