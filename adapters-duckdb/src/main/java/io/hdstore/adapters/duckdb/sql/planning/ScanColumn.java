package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column of a scan, as the rest of the statement sees it.
 *
 * @param mapping what turns the scan's values into those of the type, if they are not yet
 */
record ScanColumn(String name, SqlType type, @Nullable Mapping mapping) {
  private static final List<ValueType> WIDEST_TYPES =
      List.of(
          ValueType.BOOLEAN,
          ValueType.INT16,
          ValueType.INT32,
          ValueType.INT64,
          ValueType.INT128,
          ValueType.FLOAT,
          ValueType.DOUBLE,
          ValueType.STRING,
          ValueType.BYTES,
          ValueType.DATETIME,
          ValueType.IPV6);

  static ScanColumn of(Field field) {
    return new ScanColumn(field.name(), field.sqlType(), field.mapping());
  }

  /** A field that could hold its values, so that expressions over it can be translated. */
  @Nullable Field asField(int id) {
    if (mapping != null) {
      return new Field(id, name, mapping.storedType(), true).as(mapping);
    }
    for (ValueType widest : WIDEST_TYPES) {
      if (widest.sqlType().equals(type)) {
        return new Field(id, name, widest, true);
      }
    }
    return null;
  }

  /** Whether a scan sorts it as SQL does. */
  boolean keepsOrder() {
    return mapping == null || mapping.keepsOrder();
  }

  Column show(Column stored) {
    return mapping == null ? stored : mapping.show(stored);
  }
}
