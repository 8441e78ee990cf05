package io.hdstore.adapters.duckdb.sql.runtime;

import static io.hdstore.adapters.duckdb.sql.runtime.NativeLibrary.MEMORY;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import io.hdstore.adapters.duckdb.sql.runtime.NativeType.Layout;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Copies a flat vector of DuckDB into a column. */
final class VectorReader {
  private VectorReader() {}

  static Column read(long vector, VectorType type, int size) {
    boolean[] nulls = nulls(CApi.VECTOR_GET_VALIDITY.call(vector), size);
    Layout layout = Objects.requireNonNull(type.layout());
    long values = layout == Layout.ADDRESS ? CApi.STRUCT_VECTOR_GET_CHILD.call(vector, 0) : vector;
    long data = CApi.VECTOR_GET_DATA.call(values);
    return switch (layout) {
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32 ->
          new Column.Longs(size, longs(data, layout, size), nulls);
      case UINT64 -> new Column.Wides(size, new long[size], longs(data, Layout.INT64, size), nulls);
      case INT128, ADDRESS, UUID, INTERVAL -> wides(data, layout, size, nulls);
      case FLOAT, DOUBLE -> new Column.Doubles(size, doubles(data, layout, size), nulls);
      case STRING -> Strings.read(data, size, nulls);
      case BIGNUM -> BigNumbers.toDigits(Strings.read(data, size, nulls));
      case LIST -> lists(vector, data, Objects.requireNonNull(type.element()), size, nulls);
    };
  }

  private static boolean @Nullable [] nulls(long validity, int size) {
    boolean[] nulls = null;
    for (int row = 0; validity != 0 && row < size; row++) {
      if ((MEMORY.get(JAVA_LONG, validity + 8L * (row >>> 6)) >>> row & 1) == 0) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      }
    }
    return nulls;
  }

  private static long[] longs(long data, Layout layout, int size) {
    long[] values = new long[size];
    long mask =
        layout == Layout.UINT8
            ? 0xff
            : layout == Layout.UINT16 ? 0xffff : layout == Layout.UINT32 ? 0xffff_ffffL : -1;
    switch (layout) {
      case INT8, UINT8 -> Arrays.setAll(values, i -> MEMORY.get(JAVA_BYTE, data + i) & mask);
      case INT16, UINT16 ->
          Arrays.setAll(values, i -> MEMORY.get(JAVA_SHORT, data + 2L * i) & mask);
      case INT32, UINT32 -> Arrays.setAll(values, i -> MEMORY.get(JAVA_INT, data + 4L * i) & mask);
      default -> MemorySegment.copy(MEMORY, JAVA_LONG, data, values, 0, size);
    }
    return values;
  }

  private static double[] doubles(long data, Layout layout, int size) {
    double[] values = new double[size];
    if (layout == Layout.FLOAT) {
      Arrays.setAll(values, i -> MEMORY.get(JAVA_FLOAT, data + 4L * i));
    } else {
      MemorySegment.copy(MEMORY, JAVA_DOUBLE, data, values, 0, size);
    }
    return values;
  }

  private static Column wides(long data, Layout layout, int size, boolean @Nullable [] nulls) {
    long[] high = new long[size];
    long[] low = new long[size];
    boolean narrow = layout == Layout.INT128 || layout == Layout.ADDRESS;
    for (int row = 0; row < size; row++) {
      long first = MEMORY.get(JAVA_LONG, data + 16L * row);
      long second = MEMORY.get(JAVA_LONG, data + 16L * row + 8);
      if (layout == Layout.INTERVAL) {
        high[row] = Long.rotateLeft(first, 32);
        low[row] = second;
      } else {
        // DuckDB flips a UUID's top bit, so that it sorts as a signed number.
        high[row] = layout == Layout.UUID ? second ^ Long.MIN_VALUE : second;
        low[row] = first;
        narrow &=
            (nulls != null && nulls[row])
                || (layout == Layout.ADDRESS
                    ? Value.Address.isIpv4(second, first)
                    : second == first >> 63);
      }
    }
    if (narrow && layout == Layout.ADDRESS) {
      Arrays.setAll(low, row -> low[row] & 0xffff_ffffL);
    }
    return narrow ? new Column.Longs(size, low, nulls) : new Column.Wides(size, high, low, nulls);
  }

  /** DuckDB's lists may overlap or leave gaps among the elements, and ours are contiguous. */
  private static Column lists(
      long vector, long entries, VectorType element, int size, boolean @Nullable [] nulls) {
    int[] offsets = new int[size + 1];
    for (int row = 0; row < size; row++) {
      long length =
          nulls != null && nulls[row] ? 0 : MEMORY.get(JAVA_LONG, entries + 16L * row + 8);
      offsets[row + 1] = arrayLength(offsets[row] + length);
    }
    int[] positions = new int[offsets[size]];
    for (int row = 0; row < size; row++) {
      int first = (int) MEMORY.get(JAVA_LONG, entries + 16L * row);
      for (int i = offsets[row]; i < offsets[row + 1]; i++) {
        positions[i] = first++;
      }
    }
    int count = arrayLength(CApi.LIST_VECTOR_GET_SIZE.call(vector));
    Column elements = read(CApi.LIST_VECTOR_GET_CHILD.call(vector), element, count);
    return new Column.Lists(
        size, offsets, Columns.take(elements, positions, positions.length), nulls);
  }

  /** Refuses what would crowd the heap, on which other queries depend too. */
  static int arrayLength(long length) {
    if (length > Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / 32)) {
      throw new HdException(
          ErrorCode.OUT_OF_MEMORY, "The result's strings or lists are too large to hold in memory");
    }
    return (int) length;
  }
}
