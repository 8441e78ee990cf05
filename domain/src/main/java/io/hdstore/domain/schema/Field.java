package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Kind;
import org.jspecify.annotations.Nullable;

/**
 * One column of a dataset.
 *
 * @param id names the field in stored data, and never changes
 * @param type the type of its stored values
 * @param purpose a description, or empty
 * @param bytes its place in a fixed-width record, if the schema gives one
 * @param mapping what its stored values stand for, unless they are simply of their type
 */
public record Field(
    int id,
    String name,
    ValueType type,
    boolean nullable,
    String purpose,
    @Nullable ByteRange bytes,
    @Nullable Mapping mapping) {
  /** The bytes from {@code first} up to, and without, {@code end}. */
  public record ByteRange(int first, int end) {}

  public Field {
    if (mapping != null && mapping.storedType() != type) {
      throw new IllegalArgumentException(mapping + " is not stored as " + type);
    }
  }

  public Field(
      int id,
      String name,
      ValueType type,
      boolean nullable,
      String purpose,
      @Nullable ByteRange bytes) {
    this(id, name, type, nullable, purpose, bytes, null);
  }

  public Field(int id, String name, ValueType type, boolean nullable) {
    this(id, name, type, nullable, "", null);
  }

  public Kind kind() {
    return type.kind();
  }

  /** The same field, with values that stand for something else. */
  public Field as(Mapping newMapping) {
    return new Field(id, name, newMapping.storedType(), nullable, purpose, bytes, newMapping);
  }

  public Field named(String newName) {
    return new Field(id, newName, type, nullable, purpose, bytes, mapping);
  }

  /** The type that users see. */
  public SqlType sqlType() {
    return mapping == null ? type.sqlType() : mapping.sqlType();
  }

  /** The name of its type in a schema file. */
  public String typeLabel() {
    return mapping == null ? type.label() : mapping.label();
  }

  /** The bytes in a fixed-width record, or 0 if the type does not decide them. */
  public int width() {
    return mapping == null ? type.width() : mapping.width();
  }

  /** Whether users see the stored values themselves, in the stored type. */
  public boolean isPlain() {
    return mapping == null || mapping.isPlain();
  }

  /** Stored values in the form that {@link #sqlType} has. */
  public Column show(Column stored) {
    return mapping == null ? stored : mapping.show(stored);
  }
}
