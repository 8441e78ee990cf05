package io.hdstore.interchange.postgres;

import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types of PostgreSQL that cross the wire. The first one for a name is the one we send. */
public enum PgType {
  BOOL(16, 1000, 1, Name.BOOLEAN),
  INT2(21, 1005, 2, Name.SMALLINT),
  INT4(23, 1007, 4, Name.INTEGER),
  INT8(20, 1016, 8, Name.BIGINT),
  NUMERIC(1700, 1231, -1, Name.HUGEINT),
  FLOAT4(700, 1021, 4, Name.REAL),
  FLOAT8(701, 1022, 8, Name.DOUBLE),
  TEXT(25, 1009, -1, Name.TEXT),
  JSON(114, 199, -1, Name.JSON),
  BYTEA(17, 1001, -1, Name.BYTES),
  INET(869, 1041, -1, Name.ADDRESS),
  DATE(1082, 1182, 4, Name.DATE),
  TIME(1083, 1183, 8, Name.TIME),
  TIMESTAMP(1114, 1115, 8, Name.TIMESTAMP),
  TIMESTAMPTZ(1184, 1185, 8, Name.TIMESTAMPTZ),
  INTERVAL(1186, 1187, 16, Name.INTERVAL),
  UUID(2950, 2951, 16, Name.UUID),
  OID(26, 1028, 4, Name.BIGINT),
  VARCHAR(1043, 1015, -1, Name.TEXT),
  BPCHAR(1042, 1014, -1, Name.TEXT),
  NAME(19, 1003, 64, Name.TEXT),
  CIDR(650, 651, -1, Name.TEXT),
  JSONB(3802, 3807, -1, Name.JSON),
  CHAR(18, 1002, 1, Name.TEXT),
  REGPROC(24, 1008, 4, Name.BIGINT),
  UNKNOWN(705, 705, -2, Name.TEXT);

  /** PostgreSQL counts dates and timestamps from the year 2000. */
  public static final long EPOCH_DAYS = 10_957;

  public static final long EPOCH_MICROS = EPOCH_DAYS * 86_400_000_000L;

  private static final Map<Name, PgType> BY_NAME = new EnumMap<>(Name.class);
  private static final Map<Integer, PgType> BY_OID = new HashMap<>();

  static {
    for (PgType type : values()) {
      BY_NAME.putIfAbsent(type.sqlName, type);
      BY_OID.put(type.oid, type);
      BY_OID.put(type.arrayOid, type);
    }
    BY_NAME.put(Name.DECIMAL, NUMERIC);
    BY_NAME.put(Name.LIST, JSON);
  }

  private final int oid;
  private final int arrayOid;
  private final int length;
  private final Name sqlName;

  PgType(int oid, int arrayOid, int length, Name sqlName) {
    this.oid = oid;
    this.arrayOid = arrayOid;
    this.length = length;
    this.sqlName = sqlName;
  }

  public int oid() {
    return oid;
  }

  public int arrayOid() {
    return arrayOid;
  }

  /** The name in PostgreSQL's catalog. */
  public String typeName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name in SQL, as {@code format_type} gives it. */
  public String standardName() {
    return switch (this) {
      case BOOL -> "boolean";
      case INT2 -> "smallint";
      case INT4 -> "integer";
      case INT8 -> "bigint";
      case FLOAT4 -> "real";
      case FLOAT8 -> "double precision";
      case TIME, TIMESTAMP -> typeName() + " without time zone";
      case TIMESTAMPTZ -> "timestamp with time zone";
      case VARCHAR -> "character varying";
      case BPCHAR -> "character";
      case CHAR -> "\"char\"";
      default -> typeName();
    };
  }

  /** The bytes of a value, or -1 if they vary. */
  public int length() {
    return length;
  }

  public SqlType sqlType() {
    return SqlType.of(sqlName);
  }

  /** The type with that ID, or the element type of the array with that ID. */
  public static @Nullable PgType withOid(int oid) {
    return BY_OID.get(oid);
  }

  /** Our type for a parameter, or null if the ID leaves it open. */
  public static @Nullable SqlType sqlTypeOf(int oid) {
    PgType type = withOid(oid);
    if (type == null || type == UNKNOWN) {
      return null;
    }
    return oid == type.oid ? type.sqlType() : SqlType.listOf(type.sqlType());
  }

  /**
   * The type of the elements if a list goes out as an array. An array of arrays must be a
   * rectangle, so a list of lists goes out as JSON instead.
   */
  public static @Nullable SqlType arrayElement(SqlType type) {
    SqlType element = type.element();
    return element == null || element.name() == Name.LIST ? null : element;
  }

  public static int oidOf(SqlType type) {
    SqlType element = arrayElement(type);
    return element == null ? of(type).oid : of(element).arrayOid;
  }

  /** The bytes of a value, or -1 if they vary. */
  public static int lengthOf(SqlType type) {
    return of(type).length;
  }

  /** A decimal's precision and scale, packed as in PostgreSQL's catalog, and otherwise -1. */
  public static int modifierOf(SqlType type) {
    return type.name() == Name.DECIMAL ? (type.precision() << 16 | type.scale()) + 4 : -1;
  }

  private static PgType of(SqlType type) {
    if (type.equals(SqlType.OBJECT_ID)) {
      return OID;
    }
    if (type.equals(SqlType.BIG_INTEGER)) {
      return NUMERIC;
    }
    if (type.equals(SqlType.LETTER)) {
      return CHAR;
    }
    return Objects.requireNonNull(BY_NAME.get(type.name()));
  }
}
