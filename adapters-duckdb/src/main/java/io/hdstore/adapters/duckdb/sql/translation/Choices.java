package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.SqlType.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CASE and its relatives, whose branches DuckDB brings to one type. */
record Choices(Constants constants) {
  private static final int MAX_BRANCHES = 100;

  /** Each condition has a result, and the last result is for when none holds. */
  @Nullable Term choose(List<Expression> conditions, List<Term> results) {
    // DuckDB starts from the ELSE branch, and the order matters where literals adapt.
    List<Term> order = new ArrayList<>(results);
    order.addFirst(order.removeLast());
    return build(conditions, results, commonType(order));
  }

  @Nullable Term coalesce(List<Term> operands) {
    List<Expression> present =
        operands.subList(0, operands.size() - 1).stream()
            .map(operand -> Logic.not(Logic.isNull(operand.expression())))
            .toList();
    return operands.stream().allMatch(Logic::canRepeat)
        ? build(present, operands, commonType(operands))
        : null;
  }

  private @Nullable Term build(
      List<Expression> conditions, List<Term> results, @Nullable Name type) {
    if (type == null || results.size() > MAX_BRANCHES) {
      return null;
    }
    Expression chosen = convert(results.getLast(), type);
    for (int i = conditions.size() - 1; i >= 0 && chosen != null; i--) {
      Expression result = convert(results.get(i), type);
      chosen = result == null ? null : new Expression.Choice(conditions.get(i), result, chosen);
    }
    return chosen == null ? null : Term.of(chosen, type);
  }

  private @Nullable Expression convert(Term result, Name type) {
    if (result.isConstant()) {
      Term converted = constants.cast(result, type);
      return converted == null ? null : converted.expression();
    }
    return type == Name.DOUBLE ? Numbers.asDouble(result, constants) : result.expression();
  }

  private static @Nullable Name commonType(List<Term> terms) {
    Term common = terms.getFirst();
    for (Term next : terms.subList(1, terms.size())) {
      common = common == null ? null : meet(common, next);
    }
    boolean storable =
        common != null
            && !common.equals(Term.NULL)
            && (common.isInteger()
                || Set.of(
                        Name.BOOLEAN,
                        Name.REAL,
                        Name.DOUBLE,
                        Name.TEXT,
                        Name.BYTES,
                        Name.ADDRESS,
                        Name.TIMESTAMPTZ)
                    .contains(common.name()));
    return common != null && storable ? common.name() : null;
  }

  /** A term that has the type in which the two meet. */
  private static @Nullable Term meet(Term one, Term other) {
    if (one.equals(Term.NULL) && other.equals(Term.NULL)) {
      return one;
    }
    Name type = null;
    if (one.equals(Term.NULL) || other.equals(Term.NULL)) {
      type = one.equals(Term.NULL) ? other.name() : one.name();
    } else if (one.isInteger() && other.isInteger()) {
      type = Integers.common(one, other);
    } else if (one.name() == other.name()) {
      type = one.name();
    } else if (yields(one, other) || yields(other, one)) {
      type = yields(one, other) ? other.name() : one.name();
    }
    return type == null ? null : Term.of(one.expression(), type);
  }

  private static boolean yields(Term weaker, Term stronger) {
    return switch (stronger.name()) {
      case DOUBLE ->
          weaker.isInteger() || weaker.name() == Name.DECIMAL || weaker.name() == Name.REAL;
      case ADDRESS -> weaker.literal() && weaker.name() == Name.TEXT;
      default -> false;
    };
  }
}
