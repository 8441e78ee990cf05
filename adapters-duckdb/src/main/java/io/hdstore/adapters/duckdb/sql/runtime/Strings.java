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
    long[] slots = new long[2 * size];
    long longBytes = fillSlots(column, from, slots);
    long address = CApi.VECTOR_GET_DATA.call(vector);
    if (longBytes > 0) {
      // The rows of a small dictionary share its bytes.
      boolean shares = column.data().length <= longBytes;
      byte[] text = shares ? column.data() : join(column.data(), slots, longBytes);
      long heap = keep(vector, address, text);
      for (int i = 0; i < slots.length; i += 2) {
        slots[i + 1] += (int) slots[i] > INLINE ? heap : 0;
      }
    }
    MemorySegment.copy(slots, 0, MEMORY, JAVA_LONG, address, slots.length);
  }

  /** A long string's pointer is for now where it starts. Returns the bytes of those strings. */
  private static long fillSlots(Column.Bytes column, int from, long[] slots) {
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] ends = column.ends();
    boolean[] nulls = column.nulls();
    long longBytes = 0;
    for (int i = 0, row = from; i < slots.length; i += 2, row++) {
      int start = starts[row];
      int length = nulls != null && nulls[row] ? 0 : ends[row] - start;
      slots[i] = length | word(data, start, Math.min(length, 4)) << 32;
      slots[i + 1] = length > INLINE ? start : word(data, start + 4, length - 4);
      longBytes += length > INLINE ? length : 0;
    }
    return longBytes;
  }

  /** Copies the long strings together, and points their slots there. */
  private static byte[] join(byte[] data, long[] slots, long longBytes) {
    byte[] joined = new byte[VectorReader.arrayLength(longBytes)];
    for (int i = 0, end = 0; i < slots.length; i += 2) {
      int length = (int) slots[i];
      if (length > INLINE) {
        System.arraycopy(data, (int) slots[i + 1], joined, end, length);
        slots[i + 1] = end;
        end += length;
      }
    }
    return joined;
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
}
