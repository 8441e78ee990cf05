package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Map;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Names, types and Spark's internal values as SQL. */
final class Literals {
  private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999Z");
  private static final Map<DataType, String> TYPES =
      Map.of(
          DataTypes.BooleanType, "BOOLEAN",
          DataTypes.ShortType, "SMALLINT",
          DataTypes.IntegerType, "INTEGER",
          DataTypes.LongType, "BIGINT",
          DataTypes.FloatType, "FLOAT",
          DataTypes.DoubleType, "DOUBLE",
          DataTypes.StringType, "VARCHAR",
          DataTypes.BinaryType, "BLOB",
          DataTypes.TimestampType, "TIMESTAMPTZ");

  private Literals() {}

  static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  static String quote(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  /** A string of another collation has none, and so is never compared by hdstore. */
  static String typeName(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.scale() == 0
          ? "HUGEINT"
          : "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")";
    }
    return LeftToSpark.ifNull(TYPES.get(type));
  }

  static String cast(String sql, DataType type) {
    return "CAST(" + sql + " AS " + typeName(type) + ")";
  }

  /** The constant with its own type, so that what is computed from it has Spark's. */
  static Term typed(@Nullable Object value, DataType type) {
    Term bare = bare(value, type);
    boolean needsCast = bare.bounds() != null || value == null;
    return new Term(
        needsCast ? cast(bare.sql(), type) : bare.sql(),
        type,
        bare.bounds(),
        value == null,
        false,
        null);
  }

  /** The constant for a comparison, in which an integer needs no type. */
  static Term bare(@Nullable Object value, DataType type) {
    typeName(type);
    if (value == null) {
      return Term.from("NULL", type).nullIf(true);
    }
    if (Bounds.of(type).isPresent()) {
      BigInteger whole = number(value).toBigIntegerExact();
      return Term.from(whole.toString(), type).within(new Bounds(whole, whole));
    }
    return Term.from(sql(value, type), type);
  }

  /** The value of a string literal that is not null, and otherwise null. */
  static @Nullable String text(Expression expression) {
    return expression instanceof Literal<?> literal && literal.value() instanceof UTF8String text
        ? text.toString()
        : null;
  }

  static BigDecimal number(Object value) {
    return value instanceof Decimal decimal
        ? decimal.toJavaBigDecimal()
        : BigDecimal.valueOf(((Number) value).longValue());
  }

  private static String sql(Object value, DataType type) {
    if (value instanceof UTF8String text) {
      LeftToSpark.unless(text.isValid() && text.toString().indexOf(0) < 0);
      return quote(text.toString());
    }
    if (value instanceof Boolean) {
      return value.toString();
    }
    if (value instanceof byte[] bytes) {
      return cast(quote(HexFormat.of().withPrefix("\\x").formatHex(bytes)), type);
    }
    if (value instanceof Long micros) {
      Instant time = Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
      LeftToSpark.unless(!time.isBefore(FIRST_TIME) && !time.isAfter(LAST_TIME));
      return cast(quote(time.toString()), type);
    }
    if (value instanceof Decimal) {
      return cast(quote(number(value).toPlainString()), type);
    }
    LeftToSpark.unless(value instanceof Double || value instanceof Float);
    return cast(quote(value.toString()), type);
  }
}
