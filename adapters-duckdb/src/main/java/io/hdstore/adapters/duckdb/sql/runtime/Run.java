package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One statement in one DuckDB, which is in this process or in a {@link Worker}. */
interface Run extends AutoCloseable {

  /**
   * What the binder found.
   *
   * @param converts whether some column arrives in another type than DuckDB gave it
   * @param parameters the types of those parameters that the binder could tell, by name
   */
  record Binding(
      List<String> names,
      List<VectorType> types,
      boolean converts,
      Map<String, VectorType> parameters) {}

  Binding prepare(String sql, List<? extends Feed> feeds, ZoneId zone);

  /** The next rows, or null. When the lifecycle ends, DuckDB stops and this throws the reason. */
  @Nullable Rows next(QueryLifecycle lifecycle);

  /** The memory that it holds, for any thread to ask. It is empty if DuckDB is too full to say. */
  OptionalLong heldBytes();

  /** The most that it may come to hold. */
  long mostBytes();

  @Override
  void close();
}
