package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An expression with the type that DuckDB gives it.
 *
 * @param literal whether it is an integer, string or null literal, which takes on another's type
 * @param mapping what turns the expression's values into those of the type, if they are not yet
 */
public record Term(
    Expression expression, SqlType type, boolean literal, @Nullable Mapping mapping) {
  static final Term NULL =
      new Term(new Expression.Constant(Kind.WHOLE, null), SqlType.of(Name.INTEGER), true);

  Term(Expression expression, SqlType type, boolean literal) {
    this(expression, type, literal, null);
  }

  public static Term of(Expression expression, Name type) {
    return new Term(expression, SqlType.of(type), false);
  }

  public static Term of(Field field) {
    return new Term(
        Expression.of(field), field.sqlType(), false, field.isPlain() ? null : field.mapping());
  }

  public static Term constant(@Nullable Value value, SqlType type) {
    return new Term(new Expression.Constant(kind(type.name()), value), type, false);
  }

  static Term condition(Expression expression) {
    return of(expression, Name.BOOLEAN);
  }

  public static Kind kind(Name type) {
    return switch (type) {
      case REAL, DOUBLE -> Kind.REAL;
      case TEXT, JSON, BYTES -> Kind.BYTES;
      case ADDRESS -> Kind.ADDRESS;
      default -> Kind.WHOLE;
    };
  }

  public Name name() {
    return type.name();
  }

  public boolean isConstant() {
    return expression instanceof Expression.Constant;
  }

  /** The value of a constant that is not null. */
  public @Nullable Value value() {
    return expression instanceof Expression.Constant constant ? constant.value() : null;
  }

  public boolean isNull() {
    return isConstant() && value() == null;
  }

  public boolean isInteger() {
    return Integers.TYPES.contains(name());
  }

  /** The value of an integer constant that fits a long. */
  public OptionalLong asLong() {
    return isInteger() && value() instanceof Value.Whole whole && whole.fitsLong()
        ? OptionalLong.of(whole.low())
        : OptionalLong.empty();
  }

  /** The value of a string constant. */
  @Nullable String asText() {
    return name() == Name.TEXT && value() instanceof Value.Bytes text ? text.toString() : null;
  }

  /** The value of an integer or decimal constant. */
  @Nullable BigDecimal asDecimal() {
    return (isInteger() || name() == Name.DECIMAL) && value() instanceof Value.Whole whole
        ? new BigDecimal(whole.toBigInteger(), type.scale())
        : null;
  }
}
