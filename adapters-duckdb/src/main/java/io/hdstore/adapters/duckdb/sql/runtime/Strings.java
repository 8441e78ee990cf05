package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeLibrary.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.hdstore.domain.column.Column;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The layout of DuckDB's strings, 16 bytes each.
 *
 * <pre>
 * up to 12 bytes:  | length (4) | the bytes, padded with zeros (12)  |
 * longer:          | length (4) | the first bytes (4) | pointer (8)  |
 * </pre>
 */
final class Strings {
  private static final long SLOT = 16;
  private static final int INLINE = 12;

  private Strings() {}

  static Column read(long slots, int size, boolean @Nullable [] nulls) {
    int[] starts = new int[size];
    int[] ends = new int[size];
    long total = 0;
    for (int row = 0; row < size; row++) {
      starts[row] = (int) total;
      if (nulls == null || !nulls[row]) {
        total += Integer.toUnsignedLong(MEMORY.get(JAVA_INT, slots + SLOT * row));
      }
      ends[row] = (int) total;
    }
    byte[] data = new byte[VectorReader.arrayLength(total)];
    for (int row = 0; row < size; row++) {
      long slot = slots + SLOT * row;
      int length = ends[row] - starts[row];
      long source = length <= INLINE ? slot + 4 : MEMORY.get(JAVA_LONG, slot + 8);
      MemorySegment.copy(MEMORY, JAVA_BYTE, source, data, starts[row], length);
    }
    return new Column.Bytes(size, data, starts, ends, nulls);
  }

  static void write(long vector, Column.Bytes column, int from, int size) {
    long slots = CApi.VECTOR_GET_DATA.call(vector);
    long heap = copyLongStrings(vector, slots, column, from, size);
    MEMORY.asSlice(slots, SLOT * size).fill((byte) 0);
    for (int i = 0; i < size; i++) {
      long slot = slots + SLOT * i;
      int length = length(column, from + i);
      if (length > 0) {
        MEMORY.set(JAVA_INT, slot, length);
        int inSlot = length <= INLINE ? length : 4;
        MemorySegment.copy(
            column.data(), column.starts()[from + i], MEMORY, JAVA_BYTE, slot + 4, inSlot);
      }
      if (length > INLINE) {
        MEMORY.set(JAVA_LONG, slot + 8, heap);
        heap += length;
      }
    }
  }

  /** Hands the vector all long strings as one, and returns where it keeps that. */
  private static long copyLongStrings(
      long vector, long slots, Column.Bytes column, int from, int size) {
    long total = 0;
    for (int row = from; row < from + size; row++) {
      total += length(column, row) > INLINE ? length(column, row) : 0;
    }
    if (total == 0) {
      return 0;
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment joined = arena.allocate(VectorReader.arrayLength(total));
      long position = 0;
      for (int row = from; row < from + size; row++) {
        int length = length(column, row);
        if (length > INLINE) {
          MemorySegment.copy(
              column.data(), column.starts()[row], joined, JAVA_BYTE, position, length);
          position += length;
        }
      }
      CApi.UNSAFE_VECTOR_ASSIGN_STRING_ELEMENT_LEN.call(vector, 0, joined.address(), total);
      return MEMORY.get(JAVA_LONG, slots + 8);
    }
  }

  private static int length(Column.Bytes column, int row) {
    return column.isNull(row) ? 0 : column.ends()[row] - column.starts()[row];
  }
}
