package io.hdstore.adapters.duckdb.sql.postgres;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A function of PostgreSQL's that is written in Java.
 *
 * @param result the type in DuckDB
 * @param least the fewest arguments
 * @param strict how many of the first arguments make the result null by being null
 */
record Routine(String result, int least, int most, int strict, Body body) {
  static final String TEXT = "VARCHAR";
  static final String TEXTS = "VARCHAR[]";
  static final String TRUTH = "BOOLEAN";
  static final String NUMBER = "INTEGER";
  static final String OID = "UINTEGER";

  private static final JsonMapper JSON = new JsonMapper();

  interface Body {
    @Nullable Object apply(Call call);
  }

  @Nullable Object value(Catalog catalog, List<@Nullable String> arguments) {
    return arguments.stream().limit(strict).anyMatch(Objects::isNull)
        ? null
        : body.apply(new Call(catalog, arguments));
  }

  /** The result as text that casts to its type, which for a list goes by way of JSON. */
  @Nullable String apply(Catalog catalog, List<@Nullable String> arguments) {
    Object value = value(catalog, arguments);
    return value instanceof List ? JSON.writeValueAsString(value) : Objects.toString(value, null);
  }
}
