package io.hdstore.interchange.arrow;

import io.hdstore.application.load.ListText;
import io.hdstore.application.load.Notation;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.Zoning;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/** Copies Arrow vectors into columns, with every read checked against its buffer's bounds. */
final class ArrowColumns {
  private static final long SECONDS_PER_DAY = 86_400;

  private final FieldVector vector;
  private final int from;
  private final int size;
  private final boolean @Nullable [] nulls;

  private ArrowColumns(FieldVector vector, int from, int size) {
    this.vector = vector;
    this.from = from;
    this.size = size;
    this.nulls = nulls(vector, from, size);
  }

  /** The {@code size} rows that start at {@code from}. */
  static SourceColumn read(
      FieldVector vector, DictionaryProvider dictionaries, int from, int size) {
    // Arrow's format lets a field have no name at all.
    String name = Objects.requireNonNullElse(vector.getName(), "");
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding == null) {
      return new ArrowColumns(vector, from, size).read(name);
    }
    FieldVector entries = dictionaries.lookup(encoding.getId()).getVector();
    try (FieldVector decoded = entries.getField().createVector(vector.getAllocator())) {
      decoded.allocateNew();
      for (int row = 0; row < size; row++) {
        if (!vector.isNull(from + row)) {
          long entry = ((BaseIntVector) vector).getValueAsLong(from + row);
          decoded.copyFromSafe(
              (int) Objects.checkIndex(entry, entries.getValueCount()), row, entries);
        }
      }
      decoded.setValueCount(size);
      return new ArrowColumns(decoded, 0, size).read(name);
    }
  }

  private SourceColumn read(String name) {
    ArrowType type = vector.getField().getType();
    return switch (type) {
      case ArrowType.Int integer -> typed(name, typeOf(integer), integers(integer));
      case ArrowType.Bool _ -> typed(name, ValueType.BOOLEAN, booleans());
      case ArrowType.FloatingPoint real ->
          typed(
              name,
              real.getPrecision() == FloatingPointPrecision.DOUBLE
                  ? ValueType.DOUBLE
                  : ValueType.FLOAT,
              reals());
      case ArrowType.Timestamp time -> {
        boolean hasZone = time.getTimezone() != null && !time.getTimezone().isEmpty();
        yield times(
            name,
            perSecond(time.getUnit()),
            hasZone ? Zoning.INSTANT : Zoning.CLOCK,
            longs(64, true));
      }
      case ArrowType.Date date when date.getUnit() == DateUnit.DAY -> {
        long[] seconds = longs(32, true);
        Arrays.setAll(seconds, row -> seconds[row] * SECONDS_PER_DAY);
        yield times(name, 1, Zoning.DAY, seconds);
      }
      case ArrowType.Date _ -> times(name, 1000, Zoning.DAY, longs(64, true));
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ ->
          new SourceColumn(name, Notation.Text.STRING, bytes());
      case ArrowType.Binary _, ArrowType.LargeBinary _, ArrowType.BinaryView _ ->
          typed(name, ValueType.BYTES, bytes());
      case ArrowType.FixedSizeBinary _ ->
          typed(name, ValueType.BYTES, each(((FixedSizeBinaryVector) vector)::get));
      case ArrowType.Decimal _, ArrowType.Null _ ->
          new SourceColumn(name, Notation.Text.LITERAL, each(this::decimalText));
      case ArrowType.List _, ArrowType.LargeList _, ArrowType.FixedSizeList _
          when vector.getField().getChildren().getFirst().getDictionary() == null ->
          new SourceColumn(name, Notation.Text.STRING, each(index -> listText(name, index)));
      default ->
          throw new Refusal(
              null, "no field can hold the column " + Refusal.quote(name) + " of type " + type);
    };
  }

  private static SourceColumn typed(String name, ValueType type, Column values) {
    return new SourceColumn(name, new Notation.Typed(type), values);
  }

  private SourceColumn times(String name, long perSecond, Zoning zoning, long[] ticks) {
    return new SourceColumn(
        name, new Notation.Ticks(perSecond, zoning), new Column.Longs(size, ticks, nulls));
  }

  private static ValueType typeOf(ArrowType.Int integer) {
    return ValueType.valueOf((integer.getIsSigned() ? "INT" : "UINT") + integer.getBitWidth());
  }

  private static long perSecond(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 1;
      case MILLISECOND -> 1000;
      case MICROSECOND -> 1_000_000;
      case NANOSECOND -> 1_000_000_000;
    };
  }

  private Column integers(ArrowType.Int integer) {
    long[] values = longs(integer.getBitWidth(), integer.getIsSigned());
    long bits = 0;
    if (typeOf(integer) == ValueType.UINT64) {
      for (long value : values) {
        bits |= value;
      }
    }
    return bits < 0
        ? new Column.Wides(size, new long[size], values, nulls)
        : new Column.Longs(size, values, nulls);
  }

  private long[] longs(int bits, boolean signed) {
    MemorySegment data = data(bits / 8);
    return switch (bits) {
      case 8 -> widenBytes(data, signed ? -1 : 0xff);
      case 16 -> widenShorts(data, signed ? -1 : 0xffff);
      case 32 -> widenInts(data, signed ? -1 : 0xffff_ffffL);
      default -> data.toArray(ValueLayout.JAVA_LONG_UNALIGNED);
    };
  }

  private long[] widenBytes(MemorySegment data, long mask) {
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = data.getAtIndex(ValueLayout.JAVA_BYTE, row) & mask;
    }
    return values;
  }

  private long[] widenShorts(MemorySegment data, long mask) {
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = data.getAtIndex(ValueLayout.JAVA_SHORT_UNALIGNED, row) & mask;
    }
    return values;
  }

  private long[] widenInts(MemorySegment data, long mask) {
    long[] values = new long[size];
    for (int row = 0; row < values.length; row++) {
      values[row] = data.getAtIndex(ValueLayout.JAVA_INT_UNALIGNED, row) & mask;
    }
    return values;
  }

  private Column booleans() {
    BitVector bits = (BitVector) vector;
    long[] values = new long[size];
    Arrays.setAll(values, row -> isNull(row) ? 0 : bits.get(from + row));
    return new Column.Longs(size, values, nulls);
  }

  private Column reals() {
    if (vector instanceof Float8Vector) {
      return new Column.Doubles(size, data(8).toArray(ValueLayout.JAVA_DOUBLE_UNALIGNED), nulls);
    }
    FloatingPointVector reals = (FloatingPointVector) vector;
    double[] values = new double[size];
    Arrays.setAll(values, row -> isNull(row) ? 0 : reals.getValueAsDouble(from + row));
    return new Column.Doubles(size, values, nulls);
  }

  private Column bytes() {
    if (size == 0 || !(vector instanceof BaseVariableWidthVector)) {
      return each(((VariableWidthFieldVector) vector)::get);
    }
    int[] offsets =
        slice(vector.getOffsetBuffer(), 4L * from, 4L * (size + 1))
            .toArray(ValueLayout.JAVA_INT_UNALIGNED);
    int length = offsets[size] - offsets[0];
    byte[] data = slice(vector.getDataBuffer(), offsets[0], length).toArray(ValueLayout.JAVA_BYTE);
    int[] starts = new int[size];
    int[] ends = new int[size];
    for (int row = 0; row < size; row++) {
      ends[row] = offsets[row + 1] - offsets[0];
      starts[row] = Objects.checkFromToIndex(offsets[row] - offsets[0], ends[row], length);
    }
    return new Column.Bytes(size, data, starts, ends, nulls);
  }

  private byte[] listText(String name, int index) {
    long start;
    long end;
    if (vector instanceof LargeListVector lists) {
      start = lists.getElementStartIndex(index);
      end = lists.getElementEndIndex(index);
    } else {
      start = ((BaseListVector) vector).getElementStartIndex(index);
      end = ((BaseListVector) vector).getElementEndIndex(index);
    }
    FieldVector elements = vector.getChildrenFromFields().getFirst();
    Objects.checkFromToIndex(start, end, elements.getValueCount());
    // Elements of the type null take no bytes, so only a limit bounds them.
    long claimed = elements instanceof NullVector ? elements.getValueCount() : end - start;
    if (claimed > Write.MAX_VALUE_BYTES) {
      throw new Refusal(
          ErrorCode.LIMIT_EXCEEDED,
          null,
          "the column "
              + Refusal.quote(name)
              + " has a list of more elements than a value can hold");
    }
    return ListText.join(new ArrowColumns(elements, (int) start, (int) (end - start)).read(name));
  }

  private byte[] decimalText(int index) {
    return ((BigDecimal) vector.getObject(index)).toString().getBytes(StandardCharsets.US_ASCII);
  }

  private Column each(IntFunction<byte[]> valueAt) {
    ColumnBuilder out = new ColumnBuilder(Kind.BYTES, size);
    for (int row = 0; row < size; row++) {
      if (isNull(row)) {
        out.addNull();
      } else {
        byte[] value = valueAt.apply(from + row);
        out.addBytes(value, 0, value.length);
      }
    }
    return out.build();
  }

  private boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  private MemorySegment data(long width) {
    return slice(vector.getDataBuffer(), from * width, size * width);
  }

  private static MemorySegment slice(ArrowBuf buffer, long offset, long length) {
    Objects.checkFromIndexSize(offset, length, buffer.capacity());
    return length == 0
        ? MemorySegment.NULL
        : MemorySegment.ofBuffer(buffer.nioBuffer(offset, Math.toIntExact(length)));
  }

  private static boolean @Nullable [] nulls(FieldVector vector, int from, int size) {
    // Counting the nulls of a whole vector would cost more than looking at a few rows.
    if (size == 0 || (size >= vector.getValueCount() / 64 && vector.getNullCount() == 0)) {
      return null;
    }
    boolean[] nulls = new boolean[size];
    if (vector instanceof NullVector) {
      Arrays.fill(nulls, true);
      return nulls;
    }
    int skipped = from % Byte.SIZE;
    byte[] valid =
        slice(vector.getValidityBuffer(), from / Byte.SIZE, Math.ceilDiv(skipped + size, Byte.SIZE))
            .toArray(ValueLayout.JAVA_BYTE);
    boolean any = false;
    for (int row = 0; row < size; row++) {
      nulls[row] = (valid[(skipped + row) >>> 3] >> ((skipped + row) & 7) & 1) == 0;
      any |= nulls[row];
    }
    return any ? nulls : null;
  }
}
