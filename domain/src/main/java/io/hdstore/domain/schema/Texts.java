package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.function.Function;

/** Shows stored values as text. */
final class Texts {
  private Texts() {}

  static Column of(Column stored, Kind kind, Function<Value, String> text) {
    ColumnBuilder texts = new ColumnBuilder(Kind.BYTES, stored.size());
    for (int row = 0; row < stored.size(); row++) {
      Value value = Columns.value(stored, kind, row);
      texts.add(value == null ? null : Value.of(text.apply(value)));
    }
    return texts.build();
  }
}
