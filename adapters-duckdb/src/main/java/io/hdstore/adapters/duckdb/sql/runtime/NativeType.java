package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongConsumer;

/** The types of DuckDB whose vectors we read or write, with their numbers in the C API. */
enum NativeType {
  BOOLEAN(1, Name.BOOLEAN, Layout.INT8),
  SMALLINT(3, Name.SMALLINT, Layout.INT16),
  INTEGER(4, Name.INTEGER, Layout.INT32),
  BIGINT(5, Name.BIGINT, Layout.INT64),
  HUGEINT(16, Name.HUGEINT, Layout.INT128),
  FLOAT(10, Name.REAL, Layout.FLOAT),
  DOUBLE(11, Name.DOUBLE, Layout.DOUBLE),
  VARCHAR(17, Name.TEXT, Layout.STRING),
  BLOB(18, Name.BYTES, Layout.STRING),
  DATE(13, Name.DATE, Layout.INT32),
  TIME(14, Name.TIME, Layout.INT64),
  TIMESTAMP(12, Name.TIMESTAMP, Layout.INT64),
  TIMESTAMPTZ(31, Name.TIMESTAMPTZ, Layout.INT64),
  INTERVAL(15, Name.INTERVAL, Layout.INTERVAL),
  UUID(27, Name.UUID, Layout.UUID),
  /** A struct of one {@code UHUGEINT}, with IPv4 mapped. */
  INET(25, Name.ADDRESS, Layout.ADDRESS),
  TINYINT(2, Name.SMALLINT, Layout.INT8),
  UTINYINT(6, Name.SMALLINT, Layout.UINT8),
  USMALLINT(7, Name.INTEGER, Layout.UINT16),
  UINTEGER(8, Name.BIGINT, Layout.UINT32),
  UBIGINT(9, Name.HUGEINT, Layout.UINT64),
  /** Its bits are read and written as they are, so only casts use it. */
  UHUGEINT(32, Name.HUGEINT, Layout.INT128),
  BIGNUM(35, Name.TEXT, Layout.BIGNUM),
  NULL(36, Name.INTEGER, Layout.INT32);

  /** How values lie in a vector. */
  enum Layout {
    INT8,
    INT16,
    INT32,
    INT64,
    INT128,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FLOAT,
    DOUBLE,
    STRING,
    BIGNUM,
    INTERVAL,
    UUID,
    ADDRESS,
    LIST
  }

  /** A name that no other struct has, so that an address can be found in JSON. */
  static final String ADDRESS_MEMBER = "hd_address";

  private final int id;
  private final Name sqlName;
  private final Layout layout;

  NativeType(int id, Name sqlName, Layout layout) {
    this.id = id;
    this.sqlName = sqlName;
    this.layout = layout;
  }

  static Optional<NativeType> withId(long id) {
    return Arrays.stream(values()).filter(type -> type.id == id).findFirst();
  }

  static NativeType of(SqlType type) {
    return type.equals(SqlType.BIG_INTEGER) ? BIGNUM : of(type.name());
  }

  static NativeType of(Name name) {
    return Arrays.stream(values()).filter(type -> type.sqlName == name).findFirst().orElseThrow();
  }

  SqlType sqlType() {
    return this == BIGNUM ? SqlType.BIG_INTEGER : SqlType.of(sqlName);
  }

  Layout layout() {
    return layout;
  }

  /** Calls the action with a {@code duckdb_logical_type} that lives until it returns. */
  void withLogicalType(LongConsumer action) {
    long type = this == INET ? createAddressType() : CApi.CREATE_LOGICAL_TYPE.call(id);
    try {
      action.accept(type);
    } finally {
      CApi.DESTROY_LOGICAL_TYPE.release(type);
    }
  }

  private static long createAddressType() {
    long member = CApi.CREATE_LOGICAL_TYPE.call(UHUGEINT.id);
    try (Arena arena = Arena.ofConfined()) {
      long name = arena.allocateFrom(ADDRESS_MEMBER).address();
      long type =
          CApi.CREATE_STRUCT_TYPE.call(
              arena.allocateFrom(ValueLayout.JAVA_LONG, member).address(),
              arena.allocateFrom(ValueLayout.JAVA_LONG, name).address(),
              1);
      NativeLibrary.passText(CApi.LOGICAL_TYPE_SET_ALIAS, type, INET.name());
      return type;
    } finally {
      CApi.DESTROY_LOGICAL_TYPE.release(member);
    }
  }
}
