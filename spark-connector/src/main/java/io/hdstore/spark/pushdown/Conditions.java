package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** Predicates. Both engines agree on nulls, on NaN as the greatest number, and on UTF-8's order. */
record Conditions(Translator operands) {
  private static final int DIVIDEND_DIGITS = 20;
  private static final Bounds DIVISORS = new Bounds(BigInteger.ZERO, BigInteger.TEN.pow(17));

  Term of(GeneralScalarExpression call) {
    String name = call.name();
    Expression[] given = call.children();
    return switch (name) {
      case "AND", "OR" -> chain(call);
      case "NOT" -> {
        Term operand = operands.scalar(given[0]);
        yield Term.test("NOT " + operand.sql(), operand);
      }
      case "IS_NULL", "IS_NOT_NULL" -> {
        Term operand = operands.any(given[0]);
        String value =
            operand.field() == null ? operand.sql() : Literals.name(operand.field().name());
        yield Term.test(value + " " + name.replace('_', ' ')).failingIf(operand.fallible());
      }
      case "=", "<>" -> equality(given, value -> " " + name + " " + value, name.equals("="));
      case "<=>" -> equality(given, value -> " IS NOT DISTINCT FROM " + value, true);
      case "IN" -> equality(given, values -> " IN (" + values + ")", true);
      case "<", "<=", ">", ">=" -> order(given[0], name, given[1]);
      case "STARTS_WITH", "ENDS_WITH", "CONTAINS" -> search(name, given[0], given[1]);
      default -> throw new LeftToSpark();
    };
  }

  /** hdstore may reorder the members, so none may be able to fail. */
  private Term chain(GeneralScalarExpression call) {
    List<Term> members = new ArrayList<>();
    Deque<Expression> open = new ArrayDeque<>(List.of(call));
    while (!open.isEmpty()) {
      Expression next = open.pop();
      if (Translator.isCall(next, call.name())) {
        open.push(next.children()[1]);
        open.push(next.children()[0]);
      } else {
        members.add(operands.scalar(next));
      }
    }
    LeftToSpark.unless(members.stream().noneMatch(Term::fallible));
    return Term.test(
        members.stream().map(Term::sql).collect(Collectors.joining(" " + call.name() + " ")),
        members.toArray(Term[]::new));
  }

  private Term equality(Expression[] given, UnaryOperator<String> relation, boolean findsEqual) {
    LeftToSpark.unless(given.length > 1);
    Term left = operands.scalar(given[0]);
    List<Expression> others = Arrays.asList(given).subList(1, given.length);
    List<Term> values = others.stream().map(other -> comparand(left, other)).toList();
    LeftToSpark.unless(values.size() == 1 || values.stream().noneMatch(Term::fallible));
    String test = relation.apply(values.stream().map(Term::sql).collect(Collectors.joining(", ")));
    return Term.test(TextTests.equality(left, others, test, findsEqual), left)
        .nullIf(values.stream().anyMatch(Term::nullable))
        .failingIf(values.stream().anyMatch(Term::fallible));
  }

  private Term order(Expression first, String operator, Expression second) {
    if (Translator.isCall(first, "/")
        && second instanceof Literal<?> literal
        && literal.value() instanceof Decimal limit) {
      return quotientOrder(first.children(), operator, limit.toJavaBigDecimal());
    }
    Term left = operands.scalar(first);
    Term right = comparand(left, second);
    return Term.test(left.sql() + " " + operator + " " + right.sql(), left, right);
  }

  /**
   * A quotient of decimals against an integer, as in {@code bytes / packets < 100}. Spark keeps
   * more digits of the quotient than the divisor has, so its rounding never reaches an integer, and
   * the floor or the ceiling decides.
   */
  private Term quotientOrder(Expression[] division, String operator, BigDecimal limit) {
    Term dividend = operands.scalar(division[0]);
    Term divisor = operands.scalar(division[1]);
    LeftToSpark.unless(
        limit.stripTrailingZeros().scale() <= 0
            && dividend.type() instanceof DecimalType decimal
            && decimal.precision() <= DIVIDEND_DIGITS
            && LeftToSpark.ifNull(dividend.bounds()).isNeverNegative()
            && LeftToSpark.ifNull(divisor.bounds()).isWithin(DIVISORS)
            && !dividend.fallible()
            && !divisor.fallible());
    boolean floor = operator.equals("<") || operator.equals(">=");
    String raised = floor ? dividend.sql() : "(" + dividend.sql() + " + " + divisor.sql() + " - 1)";
    return Term.test(
            "(%s // %s) %s %s".formatted(raised, divisor.sql(), operator, limit.toBigInteger()),
            dividend,
            divisor)
        .failingIf(LeftToSpark.ifNull(divisor.bounds()).min().signum() == 0);
  }

  private Term search(String name, Expression text, Expression part) {
    Term left = operands.scalar(text);
    Term right = comparand(left, part);
    LeftToSpark.unless(left.is(DataTypes.StringType));
    String call = name.toLowerCase(Locale.ROOT) + "(" + left.sql() + ", " + right.sql() + ")";
    return Term.test(
        name.equals("STARTS_WITH") ? TextTests.network(left, part).orElse(call) : call,
        left,
        right);
  }

  private Term comparand(Term left, Expression expression) {
    Term right =
        expression instanceof Literal<?> literal
            ? Literals.bare(literal.value(), literal.dataType())
            : operands.scalar(expression);
    Numbers.checkBothAreEvaluated(left, right);
    LeftToSpark.unless(left.is(right.type()) || (left.bounds() != null && right.bounds() != null));
    return right;
  }
}
