package io.hdstore.domain.expression;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression over one dataset's fields, with SQL's rules for nulls. A condition is a whole
 * number that is 0, 1 or null.
 *
 * <p>Operands have the same {@link Kind}; the planner adds the conversions. Evaluation never fails.
 * Where it could, because a value might leave the range of a {@link Checked} or of 64 bits, the
 * node sees that from the bounds of its data and declines the scan.
 */
public sealed interface Expression {
  Expression TRUE = new Constant(Kind.WHOLE, Value.of(true));
  Expression FALSE = new Constant(Kind.WHOLE, Value.of(false));

  Kind kind();

  List<Expression> operands();

  static Expression of(Field field) {
    return new FieldValue(field);
  }

  static Expression of(long value) {
    return new Constant(Kind.WHOLE, Value.of(value));
  }

  static Expression of(double value) {
    return new Constant(Kind.REAL, Value.of(value));
  }

  /** Adds the fields that the expression reads. */
  static void collectFields(Expression expression, Set<Field> fields) {
    if (expression instanceof FieldValue(Field field)) {
      fields.add(field);
    }
    for (Expression operand : expression.operands()) {
      collectFields(operand, fields);
    }
  }

  /** Whether it computes nothing, so that no node declines it. */
  static boolean onlyTestsFields(Expression expression) {
    return switch (expression) {
      case Leaf _ -> true;
      case And _, Or _, Not _ ->
          expression.operands().stream().allMatch(Expression::onlyTestsFields);
      case Within _, Like _, Satisfies _, IsNull _ ->
          expression.operands().getFirst() instanceof FieldValue;
      default -> false;
    };
  }

  /** An expression with no operand. */
  sealed interface Leaf extends Expression {
    @Override
    default List<Expression> operands() {
      return List.of();
    }
  }

  /** An expression with one operand. */
  sealed interface OfOne extends Expression {
    Expression operand();

    @Override
    default List<Expression> operands() {
      return List.of(operand());
    }
  }

  /** An expression that is true, false or null. */
  sealed interface Condition extends Expression {
    @Override
    default Kind kind() {
      return Kind.WHOLE;
    }
  }

  record FieldValue(Field field) implements Leaf {
    @Override
    public Kind kind() {
      return field.kind();
    }
  }

  record Constant(Kind kind, @Nullable Value value) implements Leaf {}

  /** Two whole numbers or two doubles, combined. */
  record Arithmetic(Operator operator, Expression left, Expression right) implements Expression {
    @Override
    public Kind kind() {
      return left.kind();
    }

    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }
  }

  record Conversion(Converter converter, Expression operand) implements OfOne {
    @Override
    public Kind kind() {
      return converter.result();
    }
  }

  /** A whole number whose SQL type holds only {@code min} to {@code max}. */
  record Checked(Expression operand, long min, long max) implements OfOne {
    @Override
    public Kind kind() {
      return Kind.WHOLE;
    }
  }

  /** The first address of the operand's network, with a prefix length for each family. */
  record Network(Expression operand, int ipv4Prefix, int ipv6Prefix) implements OfOne {
    @Override
    public Kind kind() {
      return Kind.ADDRESS;
    }
  }

  /** {@code CASE WHEN condition THEN then ELSE otherwise END}. */
  record Choice(Expression condition, Expression then, Expression otherwise) implements Expression {
    @Override
    public Kind kind() {
      return then.kind();
    }

    @Override
    public List<Expression> operands() {
      return List.of(condition, then, otherwise);
    }
  }

  /** Any comparison with literals: equal, less, between, in a list or in a network. */
  record Within(Expression operand, ValueSet values) implements Condition, OfOne {}

  /** A comparison of two expressions, neither of which is a literal. */
  record Compare(Comparison comparison, Expression left, Expression right) implements Condition {
    @Override
    public List<Expression> operands() {
      return List.of(left, right);
    }
  }

  /**
   * SQL's {@code LIKE} with {@code %} and {@code _}, and no escape character.
   *
   * @param anyCase makes it {@code ILIKE}, for a pattern in ASCII only
   */
  record Like(Expression operand, String pattern, boolean anyCase) implements Condition, OfOne {
    public Like(Expression operand, String pattern) {
      this(operand, pattern, false);
    }
  }

  /** A test of the bytes that a field stores. */
  record Satisfies(Expression operand, BytesTest test) implements Condition, OfOne {}

  record IsNull(Expression operand) implements Condition, OfOne {}

  record Not(Expression operand) implements Condition, OfOne {}

  record And(List<Expression> operands) implements Condition {}

  record Or(List<Expression> operands) implements Condition {}
}
