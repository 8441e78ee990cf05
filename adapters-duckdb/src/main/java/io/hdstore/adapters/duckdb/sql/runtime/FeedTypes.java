package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.adapters.duckdb.sql.runtime.NativeType.Layout;
import io.hdstore.domain.schema.SqlType;
import java.util.function.LongConsumer;

/** The types in which DuckDB sees the columns of a feed. */
final class FeedTypes {
  private FeedTypes() {}

  static VectorType vectorType(SqlType type) {
    if (type.element() != null) {
      return new VectorType(type, Layout.LIST, vectorType(type.element()));
    }
    if (type.name() != SqlType.Name.DECIMAL) {
      return VectorType.of(NativeType.of(type));
    }
    int digits = type.precision();
    return new VectorType(
        type,
        digits <= 4
            ? Layout.INT16
            : digits <= 9 ? Layout.INT32 : digits <= 18 ? Layout.INT64 : Layout.INT128,
        null);
  }

  /** Calls the action with a {@code duckdb_logical_type} that lives until it returns. */
  static void withLogicalType(SqlType type, LongConsumer action) {
    if (type.name() == SqlType.Name.DECIMAL) {
      use(CApi.CREATE_DECIMAL_TYPE.call(type.precision(), type.scale()), action);
    } else if (type.element() != null) {
      withLogicalType(type.element(), element -> use(CApi.CREATE_LIST_TYPE.call(element), action));
    } else {
      NativeType.of(type).withLogicalType(action);
    }
  }

  private static void use(long logicalType, LongConsumer action) {
    try {
      action.accept(logicalType);
    } finally {
      CApi.DESTROY_LOGICAL_TYPE.release(logicalType);
    }
  }
}
