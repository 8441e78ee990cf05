package io.hdstore.interchange.arrow;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.ValueText;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Lays columns out as the buffers of one Arrow record batch, a whole buffer at a time. */
final class ArrowBatch {
  private static final Value.Whole DECIMAL_LIMIT =
      Value.Whole.of(BigInteger.TEN.pow(ArrowFields.DECIMAL_DIGITS));

  private final BufferAllocator allocator;
  private final OutputBuffer scratch = new OutputBuffer();
  private final List<ArrowFieldNode> nodes = new ArrayList<>();
  private final List<ArrowBuf> buffers = new ArrayList<>();

  ArrowBatch(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  /** The rows as a batch, which the caller closes. */
  ArrowRecordBatch of(Rows rows, List<ResultColumn> columns) {
    try {
      for (int i = 0; i < columns.size(); i++) {
        add(columns.get(i).name(), columns.get(i).type(), rows.column(i));
      }
      return new ArrowRecordBatch(rows.size(), List.copyOf(nodes), List.copyOf(buffers));
    } finally {
      buffers.forEach(ArrowBuf::close);
      buffers.clear();
      nodes.clear();
    }
  }

  private void add(String name, SqlType type, Column column) {
    int size = column.size();
    addValidity(column);
    switch (type.name()) {
      case BOOLEAN -> addBooleans(((Column.Longs) column).values(), size);
      case SMALLINT -> addShorts(((Column.Longs) column).values(), size);
      case INTEGER, DATE -> addInts(((Column.Longs) column).values(), size);
      case BIGINT, TIME, TIMESTAMP, TIMESTAMPTZ ->
          allocate(8L * size).asLongBuffer().put(((Column.Longs) column).values(), 0, size);
      case HUGEINT, DECIMAL -> {
        if (column instanceof Column.Longs narrow) {
          addNarrowDecimals(narrow.values(), size);
        } else {
          addDecimals(name, (Column.Wides) column);
        }
      }
      case REAL -> addFloats(((Column.Doubles) column).values(), size);
      case DOUBLE ->
          allocate(8L * size).asDoubleBuffer().put(((Column.Doubles) column).values(), 0, size);
      case TEXT, JSON, BYTES -> addStrings(column, ValueText.bytes((Column.Bytes) column));
      case ADDRESS -> addAddresses(column);
      case UUID -> addStrings(column, ValueText.writer(type, column, ZoneOffset.UTC));
      case INTERVAL -> addIntervals(name, ValueText.wides(column));
      case LIST -> {
        Column.Lists lists = (Column.Lists) column;
        allocate(4L * (size + 1)).asIntBuffer().put(lists.offsets(), 0, size + 1);
        add(name, Objects.requireNonNull(type.element()), lists.elements());
      }
    }
  }

  private void addValidity(Column column) {
    boolean[] nulls = column.nulls();
    byte[] valid = new byte[nulls == null ? 0 : Math.ceilDiv(column.size(), 8)];
    int nullCount = 0;
    for (int row = 0; nulls != null && row < column.size(); row++) {
      valid[row >>> 3] |= (byte) ((nulls[row] ? 0 : 1) << (row & 7));
      nullCount += nulls[row] ? 1 : 0;
    }
    nodes.add(new ArrowFieldNode(column.size(), nullCount));
    allocate(valid.length).put(valid);
  }

  private void addBooleans(long[] values, int size) {
    byte[] bits = new byte[Math.ceilDiv(size, 8)];
    for (int row = 0; row < size; row++) {
      bits[row >>> 3] |= (byte) ((values[row] & 1) << (row & 7));
    }
    allocate(bits.length).put(bits);
  }

  private void addShorts(long[] values, int size) {
    ByteBuffer data = allocate(2L * size);
    for (int row = 0; row < size; row++) {
      data.putShort(2 * row, (short) values[row]);
    }
  }

  private void addInts(long[] values, int size) {
    ByteBuffer data = allocate(4L * size);
    for (int row = 0; row < size; row++) {
      data.putInt(4 * row, (int) values[row]);
    }
  }

  private void addFloats(double[] values, int size) {
    ByteBuffer data = allocate(4L * size);
    for (int row = 0; row < size; row++) {
      data.putFloat(4 * row, (float) values[row]);
    }
  }

  private void addNarrowDecimals(long[] values, int size) {
    ByteBuffer data = allocate(16L * size);
    for (int row = 0; row < size; row++) {
      data.putLong(16 * row, values[row]).putLong(16 * row + 8, values[row] >> 63);
    }
  }

  private void addDecimals(String name, Column.Wides column) {
    ByteBuffer data = allocate(16L * column.size());
    for (int row = 0; row < column.size(); row++) {
      long high = column.high()[row];
      long low = column.low()[row];
      if ((high ^ (high >> 63)) >= DECIMAL_LIMIT.high() && !column.isNull(row)) {
        BigInteger value = new Value.Whole(high, low).toBigInteger();
        if (value.abs().compareTo(DECIMAL_LIMIT.toBigInteger()) >= 0) {
          throw doesNotFit(name, value + " has more than 38 digits");
        }
      }
      data.putLong(16 * row, low).putLong(16 * row + 8, high);
    }
  }

  private void addIntervals(String name, Column.Wides column) {
    ByteBuffer data = allocate(16L * column.size());
    for (int row = 0; row < column.size(); row++) {
      long high = column.high()[row];
      long micros = column.isNull(row) ? 0 : column.low()[row];
      if (micros > Long.MAX_VALUE / 1000 || micros < Long.MIN_VALUE / 1000) {
        throw doesNotFit(name, "an interval has more than 292 years' worth of hours");
      }
      data.putInt((int) (high >> 32)).putInt((int) high).putLong(1000 * micros);
    }
  }

  /** Addresses are most of the work in a result of flows, so they have a loop without calls. */
  private void addAddresses(Column column) {
    int size = column.size();
    ByteBuffer offsets = allocate(4L * (size + 1)).putInt(0, 0);
    boolean[] nulls = column.nulls();
    long[] high = column instanceof Column.Wides wides ? wides.high() : null;
    long[] low =
        column instanceof Column.Wides wides ? wides.low() : ((Column.Longs) column).values();
    scratch.resize(0);
    byte[] text = scratch.reserve(Math.multiplyExact(size, Addresses.MAX_TEXT_BYTES));
    int end = 0;
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        end =
            high == null
                ? Addresses.formatIpv4(low[row], text, end)
                : Addresses.format(high[row], low[row], text, end);
      }
      offsets.putInt(4 * (row + 1), end);
    }
    allocate(end).put(text, 0, end);
  }

  private void addStrings(Column column, CellWriter text) {
    ByteBuffer offsets = allocate(4L * (column.size() + 1)).putInt(0, 0);
    boolean[] nulls = column.nulls();
    scratch.resize(0);
    for (int row = 0, size = column.size(); row < size; row++) {
      if (nulls == null || !nulls[row]) {
        text.write(row, scratch);
      }
      offsets.putInt(4 * (row + 1), scratch.size());
    }
    allocate(scratch.size()).put(scratch.array(), 0, scratch.size());
  }

  private ByteBuffer allocate(long bytes) {
    ArrowBuf buffer = allocator.buffer(bytes);
    buffers.add(buffer.writerIndex(bytes));
    return buffer.nioBuffer(0, Math.toIntExact(bytes)).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static HdException doesNotFit(String column, String reason) {
    return new HdException(
        ErrorCode.EVALUATION_FAILED,
        "Cannot write column " + column + " as Arrow: " + reason + ". Cast it to text");
  }
}
