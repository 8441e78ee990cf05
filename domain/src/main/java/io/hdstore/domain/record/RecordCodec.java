package io.hdstore.domain.record;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.RecordLayout;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a dataset's fixed-width records into columns and back, a field at a time. A record is its
 * {@link RecordLayout}, and then one bit for each nullable field, set for null.
 */
public final class RecordCodec {
  private final List<Slot> slots = new ArrayList<>();
  private final Schema schema;
  private final int length;

  private RecordCodec(Schema schema, RecordLayout layout) {
    this.schema = schema;
    List<Field> fields = schema.fields();
    int nullable = (int) fields.stream().filter(Field::nullable).count();
    this.length = layout.length() + Math.ceilDiv(nullable, 8);
    int nextBit = 8 * layout.length();
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Field.ByteRange range = layout.ranges().get(i);
      int nullBit = field.nullable() ? nextBit++ : -1;
      slots.add(new Slot(field, range.first(), range.end() - range.first(), nullBit, length));
    }
  }

  /**
   * @throws HdException if the schema gives some string or bytes field no byte range
   */
  public static RecordCodec of(Schema schema) {
    return RecordLayout.of(schema)
        .map(layout -> new RecordCodec(schema, layout))
        .orElseThrow(() -> noFixedWidth(schema));
  }

  /** The bytes in one record, with its null bits. */
  public int length() {
    return length;
  }

  /** How many records these bytes are. It fails unless they are whole ones. */
  public int count(int bytes) {
    if (bytes % length != 0) {
      throw new HdException(
          ErrorCode.INVALID_RECORD,
          "Cannot read %d bytes as records of %s, which have %d bytes each"
              .formatted(bytes, schema.id(), length));
    }
    return bytes / length;
  }

  /**
   * @throws RecordFault for a record whose bytes stand for no value
   */
  public Rows decode(byte[] records, int from, int to) {
    int count = count(to - from);
    List<Column> columns = new ArrayList<>();
    for (Slot slot : slots) {
      boolean[] nulls = slot.readNulls(records, from, count);
      columns.add(
          slot.field().kind() == Kind.BYTES
              ? ByteSlots.read(slot, records, from, count, nulls)
              : NumberSlots.read(slot, records, from, count, nulls));
    }
    return new Rows(count, Distances.toTimes(schema, columns));
  }

  /**
   * @param rows one column for each field, in the schema's order
   * @throws RecordFault for a value that does not fit its bytes
   */
  public byte[] encode(Rows rows) {
    byte[] records = new byte[Math.multiplyExact(rows.size(), length)];
    List<Column> columns = Distances.fromTimes(schema, rows.columns());
    for (int i = 0; i < slots.size(); i++) {
      Slot slot = slots.get(i);
      slot.writeNulls(columns.get(i), records);
      if (columns.get(i) instanceof Column.Bytes bytes) {
        ByteSlots.write(slot, bytes, records);
      } else {
        NumberSlots.write(slot, columns.get(i), records);
      }
    }
    return records;
  }

  private static HdException noFixedWidth(Schema schema) {
    Field open =
        schema.fields().stream()
            .filter(field -> field.bytes() == null && field.width() == 0)
            .findFirst()
            .orElseThrow();
    return new HdException(
        ErrorCode.INVALID_SCHEMA,
        "Records of %s have no fixed width: give its field %s a first_byte_position and a last_byte_position"
            .formatted(schema.id(), open.name()));
  }
}
