package io.hdstore.sdk.ingest;

import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects records as columns, whose arrays it uses again after each {@link #clear}. */
final class RowsBuilder {
  final ColumnBuilder[] columns;
  int size;

  RowsBuilder(Schema schema) {
    columns =
        schema.fields().stream()
            .map(field -> new ColumnBuilder(field.kind(), 1))
            .toArray(ColumnBuilder[]::new);
  }

  void add(@Nullable Value[] record) {
    for (int i = 0; i < columns.length; i++) {
      columns[i].add(record[i]);
    }
    size++;
  }

  Rows rows() {
    return new Rows(size, Arrays.stream(columns).map(ColumnBuilder::build).toList());
  }

  void clear() {
    Arrays.stream(columns).forEach(ColumnBuilder::clear);
    size = 0;
  }
}
