package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.interchange.postgres.PgType;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of a catalog table. A column that it leaves out is null, or zero if it cannot be. */
final class Row {
  private final Map<String, @Nullable Object> values = new HashMap<>();

  Row with(String column, @Nullable Object value) {
    values.put(column, value);
    return this;
  }

  @Nullable String text(Attribute column) {
    Object value = values.get(column.name());
    if (value != null || !column.notNull()) {
      return Objects.toString(value, null);
    }
    if (column.isArray()) {
      return "[]";
    }
    return column.type() == PgType.TEXT || column.type() == PgType.CHAR ? "" : "0";
  }
}
