package io.hdstore.interchange.arrow;

import java.nio.ByteBuffer;
import java.util.function.Function;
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
  static final int MAX_BYTES = 64 << 20;

  /** A writer may share a string among fields, so a schema may weigh more than its bytes. */
  private static final int SHARING = 8;

  private static final int PART_BYTES = 16;
  private static final int MAX_DEPTH = 64;

  /** Nested ones count. Each becomes a vector, which takes far more memory than its bytes. */
  private static final int MAX_FIELDS = 65_536;

  private final Function<String, ? extends RuntimeException> malformed;
  private long room;
  private int fieldsSeen;

  /**
   * @param bytes the length of the message that must back the schema
   */
  SchemaClaims(int bytes, Function<String, ? extends RuntimeException> malformed) {
    this.malformed = malformed;
    room = Math.min((long) SHARING * bytes, MAX_BYTES);
  }

  void weigh(Schema schema) {
    metadata(schema.customMetadataLength(), schema::customMetadata);
    fields(schema.fieldsLength(), schema::fields, 1);
  }

  private void fields(int count, IntFunction<Field> fields, int depth) {
    for (int i = 0; i < count; i++) {
      if (depth > MAX_DEPTH) {
        throw malformed.apply("has a schema of more than " + MAX_DEPTH + " levels");
      }
      if (++fieldsSeen > MAX_FIELDS) {
        throw malformed.apply("has a schema of more than " + MAX_FIELDS + " fields");
      }
      Field field = fields.apply(i);
      take(length(field.nameAsByteBuffer()) + typeBytes(field));
      metadata(field.customMetadataLength(), field::customMetadata);
      fields(field.childrenLength(), field::children, depth + 1);
    }
  }

  private void metadata(int count, IntFunction<KeyValue> entries) {
    for (int i = 0; i < count; i++) {
      KeyValue entry = entries.apply(i);
      take(length(entry.keyAsByteBuffer()) + length(entry.valueAsByteBuffer()));
    }
  }

  private void take(long bytes) {
    room -= PART_BYTES + bytes;
    if (room < 0) {
      throw malformed.apply(ArrowGuard.OVERSIZED);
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
