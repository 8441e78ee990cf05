package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a scan, as the rest of the statement sees it.
 *
 * @param mapping what turns the scan's values into those of the type, if they are not yet
 */
record ScanColumn(String name, SqlType type, @Nullable Mapping mapping) {
  static ScanColumn of(Field field) {
    return new ScanColumn(field.name(), field.sqlType(), field.mapping());
  }

  /** Whether a scan sorts it as SQL does. */
  boolean keepsOrder() {
    return mapping == null || mapping.keepsOrder();
  }

  Column show(Column stored) {
    return mapping == null ? stored : mapping.show(stored);
  }
}
