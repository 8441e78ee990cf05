package io.hdstore.domain.column;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that are made as they are asked for. */
public interface RowStream extends AutoCloseable {
  /** The next rows, at least one, or null at the end. */
  @Nullable Rows next();

  @Override
  void close();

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
