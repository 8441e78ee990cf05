package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One query on a DuckDB of its own. It runs when its first rows are asked for. */
public final class Cursor implements AutoCloseable {
  private final Run run;
  private final MemoryWatch watch;
  private final Run.Binding binding;
  private Function<VectorType, SqlType> naming = VectorType::sqlType;

  /** It closes the run if the query cannot be bound. */
  Cursor(Run run, MemoryWatch watch, String sql, List<? extends Feed> feeds, ZoneId zone) {
    this.run = run;
    this.watch = watch;
    try {
      this.binding = run.prepare(sql, feeds, zone);
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  /** Gives its columns and parameters the types that they have in a query of the catalog. */
  public void useCatalogTypes() {
    naming = VectorType::inCatalog;
  }

  public List<ResultColumn> columns() {
    return IntStream.range(0, binding.names().size())
        .mapToObj(
            i -> new ResultColumn(binding.names().get(i), naming.apply(binding.types().get(i))))
        .toList();
  }

  /** Whether some column arrives in another type than DuckDB gave it, such as text. */
  public boolean convertsColumns() {
    return binding.converts();
  }

  /** The types of those parameters that the binder could tell, by name. */
  public Map<String, SqlType> parameterTypes() {
    return binding.parameters().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, it -> naming.apply(it.getValue())));
  }

  /** The next rows, or null. When the lifecycle ends, DuckDB stops and this throws the reason. */
  public @Nullable Rows next(QueryLifecycle lifecycle) {
    watch.add(run, lifecycle);
    return run.next(lifecycle);
  }

  @Override
  public void close() {
    watch.remove(run);
    run.close();
  }
}
