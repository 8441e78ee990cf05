package io.hdstore.domain.column;

import org.jspecify.annotations.Nullable;

/** Rows that are made as they are asked for. */
public interface RowStream extends AutoCloseable {
  /** The next rows, at least one, or null at the end. */
  @Nullable Rows next();

  @Override
  void close();
}
