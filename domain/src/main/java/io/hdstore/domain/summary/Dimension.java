package io.hdstore.domain.summary;

import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.schema.Field;

/** A column with few values, by which rows are summarized. */
record Dimension(Field field, CodedColumn column) {
  /** How many cells a batch needs for it: one for each value, and one for null. */
  int width() {
    return column.distinct().length + (column.nulls() == null ? 0 : 1);
  }

  boolean isNull(int place) {
    return place == column.distinct().length;
  }
}
