package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import org.jspecify.annotations.Nullable;

/**
 * How the values that users see stand to those that a field stores. Storage and scans know only the
 * stored {@link ValueType}, so everything else that such a type means is defined by its mapping.
 */
public sealed interface Mapping
    permits ArrayOf, BigWhole, BlobKey, Decimal, DeltaTime, Enumeration, Notated {
  /** The type of the stored values. */
  ValueType storedType();

  /** The type's name in a schema file. */
  String label();

  /** The type that users see. */
  SqlType sqlType();

  /** The bytes in a fixed-width record, or 0 if the type does not decide them. */
  default int width() {
    return storedType().width();
  }

  /** Whether users see the stored values themselves, in the stored type. */
  default boolean isPlain() {
    return false;
  }

  /** Whether stored values sort as the values that they stand for do. */
  default boolean keepsOrder() {
    return isPlain();
  }

  /** Whether {@link #holds} is true of every value of the stored type. */
  default boolean holdsEveryValue() {
    return false;
  }

  /** Whether a value of the stored type stands for anything. */
  default boolean holds(Value stored) {
    return true;
  }

  /** Stored values in the form that {@link #sqlType} has. */
  default Column show(Column stored) {
    return stored;
  }

  /** The stored values that are shown as one of these, or null if no set can name them. */
  default @Nullable ValueSet stored(ValueSet shown) {
    return shown;
  }
}
