package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.schema.Field;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a field's codes, and turns them into what the expression needs of the field. */
final class FieldNode extends Node {
  /** Changes codes in place. */
  interface Translation {
    void apply(long[] codes, int count);
  }

  private final Field field;
  private final Function<Coding, Translation> translations;
  private final Supplier<Node> nullMarks;
  private long sourceStamp = -1;
  private @Nullable ColumnChunk column;
  private @Nullable Translation translation;

  FieldNode(
      Cursor cursor,
      Field field,
      Function<Coding, Translation> translations,
      Supplier<Node> nullMarks) {

    super(cursor);
    this.field = field;
    this.translations = translations;
    this.nullMarks = nullMarks;
  }

  @Override
  void compute(Vector out, int count) {
    if (sourceStamp != cursor.sourceStamp()) {
      sourceStamp = cursor.sourceStamp();
      column = cursor.column(field);
      translation = column == null ? null : translations.apply(column.coding(cursor.scratch()));
    }
    if (column == null || translation == null) {
      Arrays.fill(out.writeNulls(), 0, count, 1);
      return;
    }
    cursor.read(column.codes(), out.values, 0);
    translation.apply(out.values, count);
    PackedLongs nulls = column.nulls();
    if (nulls == null || nulls.max(cursor.page()) == 0) {
      out.clearNulls();
    } else {
      System.arraycopy(nullMarks.get().evaluate().values, 0, out.writeNulls(), 0, count);
    }
  }
}
