package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds conditions in their simplest form, under SQL's rules for nulls. */
public final class Logic {
  static final Expression UNKNOWN = new Expression.Constant(Kind.WHOLE, null);

  /** Some forms name an operand twice, and nesting those must not multiply a scan's size. */
  private static final int MAX_REPEATED_SIZE = 64;

  private Logic() {}

  public static Expression and(List<Expression> conditions) {
    return combine(conditions, true);
  }

  static Expression or(List<Expression> conditions) {
    return combine(conditions, false);
  }

  static Expression not(Expression condition) {
    if (condition instanceof Expression.Constant constant) {
      return constant.value() == null
          ? UNKNOWN
          : constant.equals(Expression.TRUE) ? Expression.FALSE : Expression.TRUE;
    }
    return condition instanceof Expression.Not(Expression operand)
        ? operand
        : new Expression.Not(condition);
  }

  static Expression within(Expression operand, ValueSet values) {
    if (operand instanceof Expression.Constant constant) {
      Value value = constant.value();
      return value == null ? UNKNOWN : values.contains(value) ? Expression.TRUE : Expression.FALSE;
    }
    if (operand
            instanceof
            Expression.Choice(
                Expression test,
                Expression.Constant(Kind _, Value.Bytes yes),
                Expression.Choice rest)
        && rest.then() instanceof Expression.Constant(Kind _, Value.Bytes no)
        && values.contains(yes) != values.contains(no)
        && operand.equals(either(test, yes, no))) {
      return values.contains(yes) ? test : not(test);
    }
    if (operand instanceof Expression.Condition
        && values.contains(Value.of(true)) != values.contains(Value.of(false))) {
      return values.contains(Value.of(true)) ? operand : not(operand);
    }
    return new Expression.Within(operand, values);
  }

  /** One of two strings, and null where the condition is. A test of it is one of the condition. */
  static Expression either(Expression condition, Value.Bytes ifTrue, Value.Bytes ifFalse) {
    Expression otherwise =
        new Expression.Choice(
            not(condition),
            new Expression.Constant(Kind.BYTES, ifFalse),
            new Expression.Constant(Kind.BYTES, null));
    return new Expression.Choice(condition, new Expression.Constant(Kind.BYTES, ifTrue), otherwise);
  }

  static Expression isNull(Expression operand) {
    if (operand instanceof Expression.Constant constant) {
      return constant.value() == null ? Expression.TRUE : Expression.FALSE;
    }
    return new Expression.IsNull(operand);
  }

  public static boolean canRepeat(Term term) {
    return size(term.expression()) <= MAX_REPEATED_SIZE;
  }

  private static int size(Expression expression) {
    return 1 + expression.operands().stream().mapToInt(Logic::size).sum();
  }

  /** Tests of one operand merge into one, so that two bounds make one window. */
  private static Expression combine(List<Expression> conditions, boolean all) {
    Map<Expression, List<ValueSet>> tests = new LinkedHashMap<>();
    List<Expression> others = new ArrayList<>();
    Expression neutral = all ? Expression.TRUE : Expression.FALSE;
    for (Expression condition : conditions) {
      boolean nested =
          all ? condition instanceof Expression.And : condition instanceof Expression.Or;
      for (Expression part : nested ? condition.operands() : List.of(condition)) {
        if (part instanceof Expression.Within(Expression operand, ValueSet values)) {
          tests.computeIfAbsent(operand, _ -> new ArrayList<>()).add(values);
        } else if (!neutral.equals(part)) {
          others.add(part);
        }
      }
    }
    List<Expression> parts = new ArrayList<>();
    tests.forEach((operand, sets) -> parts.add(new Expression.Within(operand, merge(sets, all))));
    parts.addAll(others);
    if (parts.size() < 2) {
      return parts.isEmpty() ? neutral : parts.getFirst();
    }
    return all ? new Expression.And(parts) : new Expression.Or(parts);
  }

  private static ValueSet merge(List<ValueSet> sets, boolean intersect) {
    if (sets.size() == 1) {
      return sets.getFirst();
    }
    List<Range> ranges = new ArrayList<>();
    for (ValueSet set : sets) {
      ranges.addAll((intersect ? set.complement() : set).ranges());
    }
    return intersect ? ValueSet.of(ranges).complement() : ValueSet.of(ranges);
  }
}
