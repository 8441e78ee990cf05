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
import io.hdstore.domain.value.Value;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** Copies rows of a column into a vector of DuckDB. The values must fit the vector's type. */
final class VectorWriter {
  private VectorWriter() {}

  static void write(long vector, VectorType type, Column column, int from, int size) {
    Layout layout = Objects.requireNonNull(type.layout());
    long values = layout == Layout.ADDRESS ? CApi.STRUCT_VECTOR_GET_CHILD.call(vector, 0) : vector;
    long data = CApi.VECTOR_GET_DATA.call(values);
    boolean wide = layout == Layout.INT128 || layout == Layout.ADDRESS;
    switch (column) {
      case Column.Longs longs when wide -> widen(data, layout, longs.values(), from, size);
      case Column.Longs longs -> narrow(data, layout, longs.values(), from, size);
      case Column.Wides wides when wide -> wides(data, wides, from, size);
      case Column.Wides wides -> narrow(data, layout, wides.low(), from, size);
      case Column.Doubles doubles -> doubles(data, layout, doubles.values(), from, size);
      case Column.Bytes digits when layout == Layout.BIGNUM ->
          Strings.write(vector, BigNumbers.fromDigits(digits, from, size), 0, size);
      case Column.Bytes bytes -> Strings.write(vector, bytes, from, size);
      case Column.Lists lists ->
          lists(vector, Objects.requireNonNull(type.element()), lists, from, size);
    }
    boolean[] nulls = column.nulls();
    if (nulls != null) {
      markNulls(vector, nulls, from, size);
      if (values != vector) {
        markNulls(values, nulls, from, size);
      }
    }
  }

  private static void lists(
      long vector, VectorType element, Column.Lists column, int from, int size) {
    int[] offsets = column.offsets();
    int count = offsets[from + size] - offsets[from];
    CApi.LIST_VECTOR_RESERVE.require(vector, count);
    CApi.LIST_VECTOR_SET_SIZE.require(vector, count);
    long entries = CApi.VECTOR_GET_DATA.call(vector);
    for (int i = 0; i < size; i++) {
      MEMORY.set(JAVA_LONG, entries + 16L * i, (long) offsets[from + i] - offsets[from]);
      MEMORY.set(
          JAVA_LONG, entries + 16L * i + 8, (long) offsets[from + i + 1] - offsets[from + i]);
    }
    if (count > 0) {
      write(
          CApi.LIST_VECTOR_GET_CHILD.call(vector),
          element,
          column.elements(),
          offsets[from],
          count);
    }
  }

  private static void narrow(long data, Layout layout, long[] values, int from, int size) {
    // Narrowing into an array and copying that is several times faster than setting each value.
    switch (layout) {
      case INT8, UINT8 -> {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i++) {
          bytes[i] = (byte) values[from + i];
        }
        MemorySegment.copy(bytes, 0, MEMORY, JAVA_BYTE, data, size);
      }
      case INT16, UINT16 -> {
        short[] shorts = new short[size];
        for (int i = 0; i < size; i++) {
          shorts[i] = (short) values[from + i];
        }
        MemorySegment.copy(shorts, 0, MEMORY, JAVA_SHORT, data, size);
      }
      case INT32, UINT32 -> {
        int[] ints = new int[size];
        for (int i = 0; i < size; i++) {
          ints[i] = (int) values[from + i];
        }
        MemorySegment.copy(ints, 0, MEMORY, JAVA_INT, data, size);
      }
      case INT64, UINT64 -> MemorySegment.copy(values, from, MEMORY, JAVA_LONG, data, size);
      default -> throw new IllegalArgumentException(layout + " holds no whole numbers");
    }
  }

  private static void widen(long data, Layout layout, long[] values, int from, int size) {
    long prefix = layout == Layout.ADDRESS ? Value.Address.IPV4_PREFIX : 0;
    for (int i = 0; i < size; i++) {
      long value = values[from + i];
      MEMORY.set(JAVA_LONG, data + 16L * i, value | prefix);
      MEMORY.set(JAVA_LONG, data + 16L * i + 8, value >> 63);
    }
  }

  private static void wides(long data, Column.Wides column, int from, int size) {
    for (int i = 0; i < size; i++) {
      MEMORY.set(JAVA_LONG, data + 16L * i, column.low()[from + i]);
      MEMORY.set(JAVA_LONG, data + 16L * i + 8, column.high()[from + i]);
    }
  }

  private static void doubles(long data, Layout layout, double[] values, int from, int size) {
    if (layout == Layout.DOUBLE) {
      MemorySegment.copy(values, from, MEMORY, JAVA_DOUBLE, data, size);
    } else if (layout == Layout.FLOAT) {
      for (int i = 0; i < size; i++) {
        MEMORY.set(JAVA_FLOAT, data + 4L * i, (float) values[from + i]);
      }
    } else {
      throw new IllegalArgumentException(layout + " holds no doubles");
    }
  }

  private static void markNulls(long vector, boolean[] nulls, int from, int size) {
    CApi.VECTOR_ENSURE_VALIDITY_WRITABLE.call(vector);
    long validity = CApi.VECTOR_GET_VALIDITY.call(vector);
    for (int start = 0; start < size; start += 64) {
      long missing = 0;
      for (int i = start; i < Math.min(size, start + 64); i++) {
        missing |= (nulls[from + i] ? 1L : 0L) << i;
      }
      MEMORY.set(JAVA_LONG, validity + start / 8, ~missing);
    }
  }
}
