package io.hdstore.sdk.ingest;

import io.hdstore.application.write.InvalidRecord;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fastest way to add records to a write: set each field by its {@linkplain Dataset#field
 * position}, then call {@link #endRecord}. The typed setters make no objects, and take values as
 * they are stored. The storage node checks their range.
 */
public final class RecordWriter {
  private static final int VALUES_PER_CHUNK = 1 << 16;
  private static final int TEXT_BYTES_PER_CHUNK = 1 << 20;

  private final IngestWrite write;
  private final List<Field> fields;
  private final Kind[] kinds;
  private final RowsBuilder pending;
  private final ColumnBuilder[] columns;
  private final ByteBuf text = Unpooled.buffer(0);
  private final int rowsPerChunk;
  private long textBytes;

  RecordWriter(IngestWrite write, Schema schema) {
    this.write = write;
    this.fields = schema.fields();
    this.kinds = fields.stream().map(Field::kind).toArray(Kind[]::new);
    this.pending = new RowsBuilder(schema);
    this.columns = pending.columns;
    this.rowsPerChunk = Integer.highestOneBit(VALUES_PER_CHUNK / fields.size());
  }

  /** An integer, a time, an enumeration's code, or a numeric's digits without the point. */
  public RecordWriter setLong(int field, long value) {
    column(field, Kind.WHOLE, "a whole number").addLong(value);
    return this;
  }

  /** An int128, or with 0 as the high bits a uint64 of any size. */
  public RecordWriter setWide(int field, long high, long low) {
    column(field, Kind.WHOLE, "a whole number").addWide(high, low);
    return this;
  }

  public RecordWriter setBoolean(int field, boolean value) {
    return setLong(field, value ? 1 : 0);
  }

  /** For a float field, pass a float. */
  public RecordWriter setDouble(int field, double value) {
    column(field, Kind.REAL, "a floating-point number").addDouble(value);
    return this;
  }

  /** An IPv4 address with its first byte highest, for a field of either family. */
  public RecordWriter setIpv4(int field, int address) {
    column(field, Kind.ADDRESS, "an address").addLong(Integer.toUnsignedLong(address));
    return this;
  }

  public RecordWriter setIpv6(int field, long high, long low) {
    column(field, Kind.ADDRESS, "an address").addWide(high, low);
    return this;
  }

  /** A string. For a field of any other type this is {@link #set}. */
  public RecordWriter setString(int field, CharSequence value) {
    if (fields.get(field).type() != ValueType.STRING) {
      return set(field, value);
    }
    int length = ByteBufUtil.writeUtf8(text.clear(), value);
    return setBytes(field, text.array(), text.arrayOffset(), text.arrayOffset() + length);
  }

  /** Copies bytes, or a string in UTF-8. */
  public RecordWriter setBytes(int field, byte[] bytes, int from, int to) {
    Objects.checkFromToIndex(from, to, bytes.length);
    column(field, Kind.BYTES, "bytes").addBytes(bytes, from, to);
    textBytes += to - from;
    return this;
  }

  /** Any value that a record's map may hold, such as a label or a list. It is much slower. */
  public RecordWriter set(int field, @Nullable Object value) {
    try {
      add(field, NamedValues.stored(fields.get(field), value, position()));
      return this;
    } catch (InvalidRecord misfit) {
      throw write.discarding(misfit);
    }
  }

  /**
   * Adds the record, with null in the fields that were not set.
   *
   * @throws InvalidRecord if a field was set twice or needs a value. That discards the write
   */
  public void endRecord() {
    write.beforeRecord();
    int size = pending.size + 1;
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].size() != size) {
        complete(i, size);
      }
    }
    pending.size = size;
    if (size == rowsPerChunk || textBytes > TEXT_BYTES_PER_CHUNK) {
      flush();
    }
  }

  void add(int field, @Nullable Value value) {
    textBytes += value instanceof Value.Bytes(byte[] bytes) ? bytes.length : 0;
    columns[field].add(value);
  }

  /** How many records of the write come before the one in hand. */
  long position() {
    return write.recordsBeforeWriter() + pending.size;
  }

  void checkBetweenRecords() {
    for (int i = 0; i < columns.length; i++) {
      if (columns[i].size() != pending.size) {
        throw refuse(i, "was set, and endRecord was not called");
      }
    }
  }

  void flush() {
    checkBetweenRecords();
    if (pending.size > 0) {
      write.send(pending.rows());
      pending.clear();
      textBytes = 0;
    }
  }

  private ColumnBuilder column(int field, Kind kind, String given) {
    if (kinds[field] != kind) {
      throw refuse(field, "cannot be set to " + given);
    }
    return columns[field];
  }

  private void complete(int field, int size) {
    if (columns[field].size() > size) {
      throw refuse(field, "was set twice");
    }
    if (!fields.get(field).nullable()) {
      throw write.discarding(NamedValues.missing(fields.get(field), position()));
    }
    columns[field].addNull();
  }

  private InvalidRecord refuse(int position, String fault) {
    Field field = fields.get(position);
    return write.discarding(
        new InvalidRecord(
            position(),
            field.name(),
            "%s (%s) %s".formatted(field.name(), field.typeLabel(), fault)));
  }
}
