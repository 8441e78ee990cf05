package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that are made as they are asked for. */
public interface RowStream extends AutoCloseable {
  /** The next rows, at least one, or null at the end. */
  @Nullable Rows next();

  @Override
  void close();

  /** Reads every value of columns that have one kind, and closes the stream. */
  default List<@Nullable Value> drainValues(Kind kind) {
    List<@Nullable Value> values = new ArrayList<>();
    try (RowStream stream = this) {
      for (Rows rows = stream.next(); rows != null; rows = stream.next()) {
        for (Column column : rows.columns()) {
          for (int row = 0; row < rows.size(); row++) {
            values.add(Columns.value(column, kind, row));
          }
        }
      }
    }
    return values;
  }

  static RowStream of(Supplier<@Nullable Rows> next, Runnable close) {
    return new RowStream() {
      @Override
      public @Nullable Rows next() {
        return next.get();
      }

      @Override
      public void close() {
        close.run();
      }
    };
  }
}
