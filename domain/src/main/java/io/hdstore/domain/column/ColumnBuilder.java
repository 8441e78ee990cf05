package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects values into one column, which stays narrow until a value needs the wide form. */
public final class ColumnBuilder {
  private final Kind kind;
  private int size;
  private int capacity;
  private long[] low = {};
  private long @Nullable [] high;
  private double[] reals = {};
  private int[] starts = {};
  private int[] ends = {};
  private byte[] data = {};
  private int dataSize;
  private boolean @Nullable [] nulls;

  public ColumnBuilder(Kind kind, int expectedSize) {
    this.kind = kind;
    resize(expectedSize);
  }

  public int size() {
    return size;
  }

  /** Makes room for this many more bytes of values, which spares copies as they come. */
  public void expectBytes(long count) {
    if (dataSize + count > data.length) {
      data = Arrays.copyOf(data, Math.toIntExact(dataSize + count));
    }
  }

  public void addNull() {
    reserve(1);
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    if (kind == Kind.BYTES) {
      starts[size] = dataSize;
      ends[size] = dataSize;
    }
    nulls[size++] = true;
  }

  /** Adds a signed number, or the number of an IPv4 address. */
  public void addLong(long value) {
    reserve(1);
    low[size] = value;
    if (high != null) {
      widen(high, size, size + 1);
    }
    size++;
  }

  public void addWide(long highBits, long lowBits) {
    if (kind == Kind.ADDRESS
        ? Value.Address.isIpv4(highBits, lowBits)
        : highBits == lowBits >> 63) {
      addLong(kind == Kind.ADDRESS ? lowBits & 0xffff_ffffL : lowBits);
      return;
    }
    reserve(1);
    if (high == null) {
      high = new long[capacity];
      widen(high, 0, size);
    }
    high[size] = highBits;
    low[size++] = lowBits;
  }

  public void addDouble(double value) {
    reserve(1);
    reals[size++] = value;
  }

  public void addBytes(byte[] source, int start, int end) {
    reserve(1);
    starts[size] = dataSize;
    append(source, start, end);
    ends[size++] = dataSize;
  }

  public void add(@Nullable Value value) {
    switch (value) {
      case null -> addNull();
      case Value.Whole whole -> addWide(whole.high(), whole.low());
      case Value.Address address -> addWide(address.high(), address.low());
      case Value.Real real -> addDouble(real.value());
      case Value.Bytes bytes -> addBytes(bytes.bytes(), 0, bytes.bytes().length);
    }
  }

  /** Adds the rows from {@code from} up to {@code to}. */
  public void addRange(Column column, int from, int to) {
    int count = to - from;
    reserve(count);
    switch (column) {
      case Column.Longs longs when high == null ->
          System.arraycopy(longs.values(), from, low, size, count);
      case Column.Doubles doubles -> System.arraycopy(doubles.values(), from, reals, size, count);
      case Column.Bytes bytes when isUnbroken(bytes, from, to) -> copyUnbroken(bytes, from, to);
      case Column.Bytes bytes when sharesBytes(bytes, from, to) -> copyShared(bytes, from, to);
      default -> {
        for (int row = from; row < to; row++) {
          addRow(column, row);
        }
        return;
      }
    }
    boolean[] marks = column.nulls();
    if (marks != null) {
      nulls = nulls == null ? new boolean[capacity] : nulls;
      System.arraycopy(marks, from, nulls, size, count);
    }
    size += count;
  }

  /** Whether each row's bytes start where those of the row before it end. */
  private static boolean isUnbroken(Column.Bytes column, int from, int to) {
    return to > from
        && Arrays.equals(column.starts(), from + 1, to, column.ends(), from, to - 1)
        && column.ends()[to - 1] >= column.starts()[from];
  }

  private void copyUnbroken(Column.Bytes column, int from, int to) {
    copyShifted(column, from, to, dataSize - column.starts()[from]);
    append(column.data(), column.starts()[from], column.ends()[to - 1]);
  }

  /**
   * Whether the rows' bytes add up to more than the array that they lie in, as a dictionary's do.
   */
  private static boolean sharesBytes(Column.Bytes column, int from, int to) {
    return Columns.length(column, from, to) >= column.data().length;
  }

  private void copyShared(Column.Bytes column, int from, int to) {
    copyShifted(column, from, to, dataSize);
    append(column.data(), 0, column.data().length);
  }

  private void copyShifted(Column.Bytes column, int from, int to, int shift) {
    for (int row = from, at = size; row < to; row++, at++) {
      starts[at] = column.starts()[row] + shift;
      ends[at] = column.ends()[row] + shift;
    }
  }

  private void append(byte[] source, int start, int end) {
    int needed = Math.addExact(dataSize, end - start);
    if (needed > data.length) {
      data = Arrays.copyOf(data, Math.max(needed, 2 * data.length));
    }
    System.arraycopy(source, start, data, dataSize, end - start);
    dataSize = needed;
  }

  public void addRow(Column column, int row) {
    if (column.isNull(row)) {
      addNull();
      return;
    }
    switch (column) {
      case Column.Longs longs -> addLong(longs.values()[row]);
      case Column.Wides wides -> addWide(wides.high()[row], wides.low()[row]);
      case Column.Doubles doubles -> addDouble(doubles.values()[row]);
      case Column.Bytes bytes -> addBytes(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
      case Column.Lists _ -> throw new IllegalArgumentException("A list is no single value");
    }
  }

  /** The column so far. It shares the builder's arrays, so add nothing afterwards. */
  public Column build() {
    return switch (kind) {
      case WHOLE, ADDRESS ->
          high == null
              ? new Column.Longs(size, low, nulls)
              : new Column.Wides(size, high, low, nulls);
      case REAL -> new Column.Doubles(size, reals, nulls);
      case BYTES -> new Column.Bytes(size, data, starts, ends, nulls);
    };
  }

  /** Starts again in the same arrays, so the column that was built must no longer be in use. */
  public void clear() {
    size = 0;
    dataSize = 0;
    high = null;
    nulls = null;
  }

  private void widen(long[] highBits, int from, int to) {
    for (int row = from; row < to; row++) {
      if (kind == Kind.ADDRESS) {
        low[row] |= Value.Address.IPV4_PREFIX;
      } else {
        highBits[row] = low[row] >> 63;
      }
    }
  }

  private void reserve(int more) {
    if (size + more > capacity) {
      resize(Math.max(size + more, 2 * capacity));
    }
  }

  private void resize(int newCapacity) {
    capacity = newCapacity;
    switch (kind) {
      case WHOLE, ADDRESS -> low = Arrays.copyOf(low, capacity);
      case REAL -> reals = Arrays.copyOf(reals, capacity);
      case BYTES -> {
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
      }
    }
    if (high != null) {
      high = Arrays.copyOf(high, capacity);
    }
    if (nulls != null) {
      nulls = Arrays.copyOf(nulls, capacity);
    }
  }
}
