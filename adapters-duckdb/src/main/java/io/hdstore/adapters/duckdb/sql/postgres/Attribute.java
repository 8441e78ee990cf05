package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import java.util.Objects;

/**
 * A column as the catalog describes it.
 *
 * @param modifier a decimal's packed precision and scale, or -1
 * @param description empty for none
 */
record Attribute(String name, int typeOid, int modifier, boolean notNull, String description) {
  static Attribute of(Field field) {
    SqlType type = field.sqlType();
    return new Attribute(
        field.name(),
        PgType.oidOf(type),
        PgType.modifierOf(type),
        !field.nullable(),
        field.purpose());
  }

  /** Its type, or that of its elements. */
  PgType type() {
    return Objects.requireNonNull(PgType.withOid(typeOid));
  }

  boolean isArray() {
    return typeOid != type().oid();
  }
}
