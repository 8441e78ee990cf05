package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.schema.SqlType;
import java.util.Objects;

/** Writes types as DuckDB reads them. */
public final class SqlText {
  /** An enumeration that stands for PostgreSQL's {@code "char"} in the catalog. */
  public static final String LETTER_TYPE = "hd_letter";

  private SqlText() {}

  public static String type(SqlType type) {
    return switch (type.name()) {
      case DECIMAL -> "DECIMAL(" + type.precision() + "," + type.scale() + ")";
      case LIST -> type(Objects.requireNonNull(type.element())) + "[]";
      case JSON -> "JSON";
      default -> NativeType.of(type).name();
    };
  }
}
