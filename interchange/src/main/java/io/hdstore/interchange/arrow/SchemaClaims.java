package io.hdstore.interchange.arrow;

import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a schema before Arrow makes objects of it. Its parts may point to one another any number
 * of times, so a few hundred bytes can stand for billions of fields.
 */
final class SchemaClaims {
  /** A writer may share a string among fields, so a schema may weigh more than its bytes. */
  private static final int SHARING = 8;

  private static final int PART_BYTES = 16;
  private static final int MAX_DEPTH = 64;

  private long room;

  private SchemaClaims(int bytes) {
    room = (long) SHARING * bytes;
  }

  /** Whether a message of so many bytes can back the schema. */
  static boolean fit(Schema schema, int bytes) {
    SchemaClaims claims = new SchemaClaims(bytes);
    claims.metadata(schema.customMetadataLength(), schema::customMetadata);
    claims.fields(schema.fieldsLength(), schema::fields, 0);
    return claims.room >= 0;
  }

  private void fields(int count, IntFunction<Field> fields, int depth) {
    if (depth > MAX_DEPTH) {
      room = -1;
    }
    for (int i = 0; i < count && room >= 0; i++) {
      Field field = fields.apply(i);
      room -= PART_BYTES + length(field.nameAsByteBuffer()) + typeBytes(field);
      metadata(field.customMetadataLength(), field::customMetadata);
      fields(field.childrenLength(), field::children, depth + 1);
    }
  }

  private void metadata(int count, IntFunction<KeyValue> entries) {
    for (int i = 0; i < count && room >= 0; i++) {
      KeyValue entry = entries.apply(i);
      room -= PART_BYTES + length(entry.keyAsByteBuffer()) + length(entry.valueAsByteBuffer());
    }
  }

  private static long typeBytes(Field field) {
    if (field.typeType() == Type.Union && field.type(new Union()) instanceof Union union) {
      return Integer.BYTES * Integer.toUnsignedLong(union.typeIdsLength());
    }
    return field.typeType() == Type.Timestamp
            && field.type(new Timestamp()) instanceof Timestamp time
        ? length(time.timezoneAsByteBuffer())
        : 0;
  }

  private static long length(@Nullable ByteBuffer text) {
    return text == null ? 0 : text.remaining();
  }
}
