package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeLibrary.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.EightBytes;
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

  /** It builds the slots and the long strings in arrays, as copying each by itself is slow. */
  static void write(long vector, Column.Bytes column, int from, int size) {
    long total = 0;
    for (int row = from; row < from + size; row++) {
      total += length(column, row) > INLINE ? length(column, row) : 0;
    }
    byte[] joined = new byte[VectorReader.arrayLength(total)];
    long[] slots = new long[2 * size];
    byte[] data = column.data();
    for (int i = 0, end = 0; i < size; i++) {
      int length = length(column, from + i);
      if (length > 0) {
        int start = column.starts()[from + i];
        slots[2 * i] = length | word(data, start, Math.min(length, 4)) << 32;
        slots[2 * i + 1] = length > INLINE ? end : word(data, start + 4, length - 4);
        if (length > INLINE) {
          System.arraycopy(data, start, joined, end, length);
          end += length;
        }
      }
    }
    long address = CApi.VECTOR_GET_DATA.call(vector);
    long heap = total == 0 ? 0 : keep(vector, address, joined);
    for (int i = 0; i < size; i++) {
      slots[2 * i + 1] += (int) slots[2 * i] > INLINE ? heap : 0;
    }
    MemorySegment.copy(slots, 0, MEMORY, JAVA_LONG, address, slots.length);
  }

  /** Hands the vector all long strings as one, and returns where it keeps that. */
  private static long keep(long vector, long slots, byte[] joined) {
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(JAVA_BYTE, joined).address();
      CApi.UNSAFE_VECTOR_ASSIGN_STRING_ELEMENT_LEN.call(vector, 0, text, joined.length);
      return MEMORY.get(JAVA_LONG, slots + 8);
    }
  }

  /** Up to eight bytes, padded with zeros. */
  private static long word(byte[] data, int start, int count) {
    if (count > 0 && start + 8 <= data.length) {
      return EightBytes.at(data, start) & (-1L >>> (64 - 8 * count));
    }
    long word = 0;
    for (int i = 0; i < count; i++) {
      word |= (data[start + i] & 0xffL) << (8 * i);
    }
    return word;
  }

  private static int length(Column.Bytes column, int row) {
    return column.isNull(row) ? 0 : column.ends()[row] - column.starts()[row];
  }
}
