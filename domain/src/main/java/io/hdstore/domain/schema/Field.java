package io.hdstore.domain.schema;

import io.hdstore.domain.value.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One column of a dataset.
 *
 * @param id names the field in stored data, and never changes
 * @param purpose a description, or empty
 * @param bytes its place in a fixed-width record, if the schema gives one
 */
public record Field(
    int id,
    String name,
    ValueType type,
    boolean nullable,
    String purpose,
    @Nullable ByteRange bytes) {
  /** The bytes from {@code first} up to, and without, {@code end}. */
  public record ByteRange(int first, int end) {}

  public Field(int id, String name, ValueType type, boolean nullable) {
    this(id, name, type, nullable, "", null);
  }

  public Kind kind() {
    return type.kind();
  }
}
