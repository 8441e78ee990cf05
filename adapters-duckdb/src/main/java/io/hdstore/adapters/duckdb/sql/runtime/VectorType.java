package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.adapters.duckdb.sql.runtime.NativeType.Layout;
import io.hdstore.domain.schema.SqlType;
import org.jspecify.annotations.Nullable;

/**
 * The type of a result column in DuckDB, and the type that we give it.
 *
 * @param layout null if the column must be converted to {@code sqlType} before it can be read
 * @param inCatalog the type in a query of the catalog, whose IDs and letters have types of their
 *     own
 */
record VectorType(
    SqlType sqlType, @Nullable Layout layout, @Nullable VectorType element, SqlType inCatalog) {
  private static final int DECIMAL = 19;
  private static final int TIMESTAMP_SECONDS = 20;
  private static final int TIMESTAMP_MILLIS = 21;
  private static final int ENUM = 23;
  private static final int LIST = 24;
  private static final int STRUCT = 25;
  private static final int MAP = 26;
  private static final int UNION = 28;
  private static final int ARRAY = 33;
  private static final VectorType AS_TEXT = converted(SqlType.of(SqlType.Name.TEXT));
  private static final VectorType AS_JSON = converted(SqlType.of(SqlType.Name.JSON));

  VectorType(SqlType sqlType, @Nullable Layout layout, @Nullable VectorType element) {
    this(sqlType, layout, element, layout == Layout.UINT32 ? SqlType.OBJECT_ID : sqlType);
  }

  static VectorType of(NativeType type) {
    return new VectorType(type.sqlType(), type.layout(), null);
  }

  /** Reads a {@code duckdb_logical_type}, and frees it. */
  static VectorType take(long type) {
    try {
      return read(type);
    } finally {
      CApi.DESTROY_LOGICAL_TYPE.release(type);
    }
  }

  boolean isReadable() {
    return layout != null;
  }

  private static VectorType read(long type) {
    int id = (int) CApi.GET_TYPE_ID.call(type);
    return switch (id) {
      case DECIMAL ->
          new VectorType(
              SqlType.decimal(
                  (int) CApi.DECIMAL_WIDTH.call(type), (int) CApi.DECIMAL_SCALE.call(type)),
              NativeType.withId(CApi.DECIMAL_INTERNAL_TYPE.call(type)).orElseThrow().layout(),
              null);
      case TIMESTAMP_SECONDS, TIMESTAMP_MILLIS -> converted(SqlType.of(SqlType.Name.TIMESTAMP));
      case ENUM -> new VectorType(AS_TEXT.sqlType(), null, null, SqlType.LETTER);
      case LIST -> list(take(CApi.LIST_TYPE_CHILD_TYPE.call(type)), true);
      case ARRAY -> list(take(CApi.ARRAY_TYPE_CHILD_TYPE.call(type)), false);
      case STRUCT -> isAddress(type) ? of(NativeType.INET) : AS_JSON;
      case MAP, UNION -> AS_JSON;
      default ->
          NativeType.withId(id)
              .filter(known -> known != NativeType.UHUGEINT)
              .map(known -> isJson(known, type) ? json() : of(known))
              .orElse(AS_TEXT);
    };
  }

  private static VectorType list(VectorType element, boolean readable) {
    if (element.equals(AS_JSON)) {
      return AS_JSON;
    }
    SqlType type = SqlType.listOf(element.sqlType());
    SqlType inCatalog = SqlType.listOf(element.inCatalog());
    return readable && element.isReadable()
        ? new VectorType(type, Layout.LIST, element, inCatalog)
        : new VectorType(type, null, null, inCatalog);
  }

  private static boolean isAddress(long struct) {
    return CApi.STRUCT_TYPE_CHILD_COUNT.call(struct) == 1
        && CApi.LOGICAL_TYPE_GET_ALIAS.text(struct).equalsIgnoreCase(NativeType.INET.name());
  }

  private static boolean isJson(NativeType known, long type) {
    return known == NativeType.VARCHAR && CApi.LOGICAL_TYPE_GET_ALIAS.text(type).equals("JSON");
  }

  private static VectorType json() {
    return new VectorType(SqlType.of(SqlType.Name.JSON), Layout.STRING, null);
  }

  private static VectorType converted(SqlType type) {
    return new VectorType(type, null, null);
  }
}
