package io.hdstore.domain.schema;

import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The type of a field's stored values. A {@link Mapping} makes further types of these. */
public enum ValueType {
  BOOLEAN(Name.BOOLEAN, 1, BigInteger.ZERO, BigInteger.ONE),
  INT8(Name.SMALLINT, 1, true),
  INT16(Name.SMALLINT, 2, true),
  INT32(Name.INTEGER, 4, true),
  INT64(Name.BIGINT, 8, true),
  INT128(Name.HUGEINT, 16, true),
  UINT8(Name.SMALLINT, 1, false),
  UINT16(Name.INTEGER, 2, false),
  UINT32(Name.BIGINT, 4, false),
  UINT64(Name.HUGEINT, 8, false),
  FLOAT(Kind.REAL, Name.REAL, 4),
  DOUBLE(Kind.REAL, Name.DOUBLE, 8),
  STRING(Kind.BYTES, Name.TEXT, 0),
  BYTES(Kind.BYTES, Name.BYTES, 0),
  /** Unix seconds. */
  TIMESTAMP(Name.BIGINT, 8, true),
  /** Microseconds since 1970 in UTC, in the years 1 to 9999. */
  DATETIME(
      Name.TIMESTAMPTZ,
      8,
      BigInteger.valueOf(-62_135_596_800_000_000L),
      BigInteger.valueOf(253_402_300_799_999_999L)),
  IPV4(Kind.ADDRESS, Name.ADDRESS, 4, Value.Address.ipv4(0), Value.Address.ipv4(0xffff_ffffL)),
  /** An address of either family. */
  IPV6(Kind.ADDRESS, Name.ADDRESS, 16);

  private final Kind kind;
  private final Name sqlName;
  private final int width;

  @SuppressWarnings("ImmutableEnumChecker") // Its ends are numbers or addresses, never arrays.
  private final Range range;

  ValueType(Name sqlName, int width, boolean signed) {
    this(
        sqlName,
        width,
        signed ? BigInteger.ONE.shiftLeft(8 * width - 1).negate() : BigInteger.ZERO,
        BigInteger.ONE.shiftLeft(8 * width - (signed ? 1 : 0)).subtract(BigInteger.ONE));
  }

  ValueType(Name sqlName, int width, BigInteger min, BigInteger max) {
    this(Kind.WHOLE, sqlName, width, Value.Whole.of(min), Value.Whole.of(max));
  }

  ValueType(Kind kind, Name sqlName, int width) {
    this(kind, sqlName, width, null, null);
  }

  ValueType(Kind kind, Name sqlName, int width, @Nullable Value min, @Nullable Value max) {
    this.kind = kind;
    this.sqlName = sqlName;
    this.width = width;
    this.range = new Range(min, min != null, max, max != null);
  }

  public static Optional<ValueType> named(String label) {
    return Arrays.stream(values()).filter(type -> type.label().equals(label)).findFirst();
  }

  /** The name in a schema file. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Kind kind() {
    return kind;
  }

  /** The type in SQL: the narrowest signed one that holds every value. */
  public SqlType sqlType() {
    return SqlType.of(sqlName);
  }

  /** The bytes in a fixed-width record, or 0 if the type does not decide them. */
  public int width() {
    return width;
  }

  /** The values that a field of this type can hold. */
  public Range range() {
    return range;
  }

  public boolean holds(Value value) {
    return !range.startsAfter(value) && !range.endsBefore(value);
  }

  /** Whether this is one of the plain integer types, and no time or boolean. */
  public boolean isInteger() {
    return kind == Kind.WHOLE && this != BOOLEAN && !isTime();
  }

  public boolean isTime() {
    return this == TIMESTAMP || this == DATETIME;
  }
}
