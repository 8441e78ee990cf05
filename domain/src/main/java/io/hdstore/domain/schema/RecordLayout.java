package io.hdstore.domain.schema;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where each field lies in a fixed-width record. A field that the schema does not place follows the
 * fields before it.
 *
 * @param ranges one for each field, in the schema's order
 */
public record RecordLayout(List<Field.ByteRange> ranges, int length) {
  public static final int MAX_LENGTH = 1 << 24;

  /**
   * The layout, or nothing if some string or bytes field has no byte range.
   *
   * @throws HdException if the ranges that the schema gives cannot be right
   */
  public static Optional<RecordLayout> of(Schema schema) {
    Map<Field, Field.ByteRange> ranges = new LinkedHashMap<>();
    boolean fixed = true;
    int end = 0;
    for (Field field : schema.fields()) {
      Field.ByteRange range = field.bytes();
      if (range != null) {
        checkWidth(schema, field, range);
      } else if (fixed && field.width() > 0) {
        range = new Field.ByteRange(end, end + field.width());
      } else {
        fixed = false;
        continue;
      }
      ranges.put(field, range);
      end = Math.max(end, range.end());
    }
    checkDisjoint(schema, ranges);
    int length = schema.recordLength() == 0 ? end : schema.recordLength();
    Schema.require(
        length >= end && length <= MAX_LENGTH,
        schema.id(),
        "record_len must be " + end + " to " + MAX_LENGTH + " bytes, not " + length);
    return fixed
        ? Optional.of(new RecordLayout(List.copyOf(ranges.values()), length))
        : Optional.empty();
  }

  private static void checkWidth(Schema schema, Field field, Field.ByteRange range) {
    Schema.require(
        range.first() >= 0 && range.first() < range.end() && range.end() <= MAX_LENGTH,
        schema.id(),
        "field %s needs 0 <= first_byte_position < last_byte_position <= %d"
            .formatted(field.name(), MAX_LENGTH));
    int given = range.end() - range.first();
    int needed = field.width();
    Schema.require(
        needed == 0 || given == needed || (field.type() == ValueType.TIMESTAMP && given == 4),
        schema.id(),
        "field %s has %d bytes, and a %s takes %d (last_byte_position is exclusive)"
            .formatted(field.name(), given, field.typeLabel(), needed));
  }

  private static void checkDisjoint(Schema schema, Map<Field, Field.ByteRange> ranges) {
    List<Map.Entry<Field, Field.ByteRange>> placed = new ArrayList<>(ranges.entrySet());
    placed.sort(Comparator.comparingInt(entry -> entry.getValue().first()));
    for (int i = 1; i < placed.size(); i++) {
      Schema.require(
          placed.get(i - 1).getValue().end() <= placed.get(i).getValue().first(),
          schema.id(),
          "the bytes of fields %s and %s overlap"
              .formatted(placed.get(i - 1).getKey().name(), placed.get(i).getKey().name()));
    }
  }
}
