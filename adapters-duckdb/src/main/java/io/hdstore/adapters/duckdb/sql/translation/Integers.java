package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Value;
import java.util.List;

/** DuckDB's rules for the signed integer types. */
final class Integers {
  /** From the narrowest to the widest. */
  static final List<Name> TYPES = List.of(Name.SMALLINT, Name.INTEGER, Name.BIGINT, Name.HUGEINT);

  private Integers() {}

  static boolean fits(Value.Whole value, Name type) {
    return type == Name.HUGEINT
        || (value.fitsLong() && value.low() <= max(type) && value.low() >= ~max(type));
  }

  /** The type of an integer literal. */
  static Name typeOf(Value.Whole literal) {
    return fits(literal, Name.INTEGER)
        ? Name.INTEGER
        : fits(literal, Name.BIGINT) ? Name.BIGINT : Name.HUGEINT;
  }

  /** The type in which two integers meet. A literal takes the other's type, if it fits. */
  static Name common(Term left, Term right) {
    if (left.literal() != right.literal()) {
      Term literal = left.literal() ? left : right;
      Name other = left.literal() ? right.name() : left.name();
      if (!(literal.value() instanceof Value.Whole value) || fits(value, other)) {
        return other;
      }
    }
    return TYPES.indexOf(left.name()) >= TYPES.indexOf(right.name()) ? left.name() : right.name();
  }

  /** A result that DuckDB would refuse outside its type. A node checks 64 bits by itself. */
  static Term checked(Expression result, Name type) {
    boolean narrow = type == Name.SMALLINT || type == Name.INTEGER;
    return Term.of(narrow ? new Expression.Checked(result, ~max(type), max(type)) : result, type);
  }

  /** An integer as another integer type. */
  static Term cast(Term operand, Name type) {
    return TYPES.indexOf(type) >= TYPES.indexOf(operand.name())
        ? Term.of(operand.expression(), type)
        : Term.of(new Expression.Checked(operand.expression(), ~max(type), max(type)), type);
  }

  private static long max(Name type) {
    return type == Name.SMALLINT
        ? Short.MAX_VALUE
        : type == Name.INTEGER ? Integer.MAX_VALUE : Long.MAX_VALUE;
  }
}
