package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.schema.Field;
import java.util.Arrays;

/** Whether a field is null. It reads no codes. */
final class NullMarks extends Node {
  private final Field field;

  NullMarks(Cursor cursor, Field field) {
    super(cursor);
    this.field = field;
  }

  @Override
  void compute(Vector out, int count) {
    ColumnChunk column = cursor.column(field);
    PackedLongs marks = column == null ? null : column.nulls();
    if (marks == null) {
      Arrays.fill(out.values, 0, count, column == null ? 1 : 0);
    } else {
      cursor.read(marks, out.values, 0);
    }
  }
}
