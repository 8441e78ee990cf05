package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import io.hdstore.spark.dataset.Field;
import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * An expression in hdstore's SQL.
 *
 * @param sql compares, sorts and computes as Spark's expression does
 * @param bounds null unless it is an integer that may be computed with
 * @param fallible whether some row may make it fail, as it would in Spark
 * @param field the field that it is, if it is no more than one
 */
record Term(
    String sql,
    DataType type,
    @Nullable Bounds bounds,
    boolean nullable,
    boolean fallible,
    @Nullable Field field) {

  static Term of(Field field) {
    String name = Literals.name(field.name());
    String text = field.type() instanceof ArrayType ? "VARCHAR[]" : "VARCHAR";
    String sql = field.form() == Field.Form.PLAIN ? name : "CAST(" + name + " AS " + text + ")";
    return new Term(sql, field.type(), field.bounds(), field.nullable(), false, field);
  }

  /** What may be null, or fail, if one of its operands may. */
  static Term from(String sql, DataType type, Term... operands) {
    return new Term(
        sql,
        type,
        null,
        Arrays.stream(operands).anyMatch(Term::nullable),
        Arrays.stream(operands).anyMatch(Term::fallible),
        null);
  }

  static Term test(String sql, Term... operands) {
    return from("(" + sql + ")", DataTypes.BooleanType, operands);
  }

  /** Has the same equality as {@link #sql} and arrives as the same, but needs no cast to text. */
  String stored() {
    return field == null || field.form() == Field.Form.DIGITS ? sql : Literals.name(field.name());
  }

  boolean is(DataType other) {
    return type.equals(other);
  }

  boolean isReal() {
    return is(DataTypes.FloatType) || is(DataTypes.DoubleType);
  }

  Term within(@Nullable Bounds known) {
    return new Term(sql, type, known, nullable, fallible, null);
  }

  Term failingIf(boolean mayFail) {
    return new Term(sql, type, bounds, nullable, fallible || mayFail, null);
  }

  Term nullIf(boolean mayBeNull) {
    return new Term(sql, type, bounds, nullable || mayBeNull, fallible, null);
  }
}
