package io.hdstore.adapters.kafka.format;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.hdstore.application.load.Notation;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects some {@code FlowMessage}s as the columns that goflow2's JSON has. */
final class Goflow2Piece {
  private static final int IPV4_BYTES = 4;
  private static final int IPV6_BYTES = 16;

  private final int capacity;
  private final long[] @Nullable [] numbers = new long[Goflow2Field.NUMBERS][];
  private final @Nullable ColumnBuilder[] addresses = new ColumnBuilder[Goflow2Field.NUMBERS];
  private final long before;
  private int size;

  /**
   * @param before how many flows came before this piece
   */
  Goflow2Piece(int capacity, long before) {
    this.capacity = capacity;
    this.before = before;
  }

  boolean isFull() {
    return size == capacity;
  }

  Goflow2Piece next() {
    return new Goflow2Piece(capacity, before + size);
  }

  /**
   * Reads one flow, up to the stream's limit.
   *
   * @param bytes what the stream reads
   */
  void add(CodedInputStream in, ByteBuffer bytes) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      Goflow2Field field = Goflow2Field.numbered(WireFormat.getTagFieldNumber(tag));
      int wireType = WireFormat.getTagWireType(tag);
      if (field == null) {
        in.skipField(tag);
      } else if (field.form != Goflow2Field.Form.ADDRESS
          && wireType == WireFormat.WIRETYPE_VARINT) {
        numbers(field)[size] = in.readRawVarint64();
      } else if (field.form == Goflow2Field.Form.ADDRESS
          && wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        readAddress(field, in, bytes);
      } else {
        throw new IOException(field.label() + " has another type");
      }
    }
    size++;
  }

  /** Protobuf leaves out a zero, where the JSON has it. */
  SourceRows rows() {
    List<SourceColumn> columns = new ArrayList<>();
    for (Goflow2Field field : Goflow2Field.values()) {
      switch (field.form) {
        case ADDRESS -> columns.add(column(field, ValueType.IPV6, addresses(field).build()));
        case NUMBER -> columns.add(column(field, ValueType.UINT64, unsigned(field)));
        case TIME -> {
          if (numbers[field.number] != null) {
            columns.add(
                column(field, ValueType.INT64, new Column.Longs(size, numbers(field), null)));
          }
        }
      }
    }
    return new SourceRows(size, columns, row -> "flow " + (before + row + 1), null);
  }

  /** As in goflow2's JSON, bytes of any other length are no address. */
  private void readAddress(Goflow2Field field, CodedInputStream in, ByteBuffer bytes)
      throws IOException {
    int length = in.readRawVarint32();
    int start = in.getTotalBytesRead();
    in.skipRawBytes(length);
    ColumnBuilder column = addresses(field);
    if (column.size() > size) {
      throw new IOException("a flow has " + field.label() + " twice");
    }
    switch (length) {
      case IPV4_BYTES -> column.addLong(Integer.toUnsignedLong(bytes.getInt(start)));
      case IPV6_BYTES -> column.addWide(bytes.getLong(start), bytes.getLong(start + Long.BYTES));
      default -> column.addNull();
    }
  }

  private Column unsigned(Goflow2Field field) {
    long[] values = numbers(field);
    // A prefix length means nothing without its address.
    boolean[] nulls =
        switch (field) {
          case SRC_NET -> addresses(Goflow2Field.SRC_ADDR).build().nulls();
          case DST_NET -> addresses(Goflow2Field.DST_ADDR).build().nulls();
          default -> null;
        };
    long bits = 0;
    for (long value : values) {
      bits |= value;
    }
    return bits < 0
        ? new Column.Wides(size, new long[size], values, nulls)
        : new Column.Longs(size, values, nulls);
  }

  private long[] numbers(Goflow2Field field) {
    long[] values = numbers[field.number];
    if (values == null) {
      values = new long[capacity];
      numbers[field.number] = values;
    }
    return values;
  }

  /** The field's column, with a null for each finished flow that did not have it. */
  private ColumnBuilder addresses(Goflow2Field field) {
    ColumnBuilder column = addresses[field.number];
    if (column == null) {
      column = new ColumnBuilder(Kind.ADDRESS, capacity);
      addresses[field.number] = column;
    }
    while (column.size() < size) {
      column.addNull();
    }
    return column;
  }

  private static SourceColumn column(Goflow2Field field, ValueType type, Column values) {
    return new SourceColumn(field.label(), new Notation.Typed(type), values);
  }
}
