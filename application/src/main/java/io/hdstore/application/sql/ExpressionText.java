package io.hdstore.application.sql;

import io.hdstore.domain.expression.BytesTest;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes expressions for people, in a form close to SQL. */
final class ExpressionText {
  private static final int MAX_LISTED = 8;

  private ExpressionText() {}

  static String of(Measure measure) {
    String argument = measure.argument().equals(Expression.TRUE) ? "*" : of(measure.argument());
    if (measure.fraction() != null) {
      argument += ", " + measure.fraction().value().stripTrailingZeros().toPlainString();
    }
    String call =
        measure.aggregate() == Measure.Aggregate.COUNT_DISTINCT
            ? "count(DISTINCT " + argument + ")"
            : measure.aggregate().name().toLowerCase(Locale.ROOT) + "(" + argument + ")";
    return measure.filter().equals(Expression.TRUE)
        ? call
        : call + " FILTER (WHERE " + of(measure.filter()) + ")";
  }

  static String of(Expression expression) {
    return switch (expression) {
      case Expression.FieldValue(Field field) -> field.name();
      case Expression.Constant constant -> literal(constant.value());
      case Expression.Checked checked -> of(checked.operand());
      case Expression.Arithmetic it
          when it.operator() == Operator.DIVIDE && it.kind() == Kind.WHOLE ->
          joined(it.operands(), "//");
      case Expression.Arithmetic it -> joined(it.operands(), it.operator().symbol());
      case Expression.Compare it -> joined(it.operands(), it.comparison().symbol());
      case Expression.And(List<Expression> operands) -> joined(operands, "AND");
      case Expression.Or(List<Expression> operands) -> joined(operands, "OR");
      case Expression.Not(Expression operand) -> "NOT " + nested(operand);
      case Expression.IsNull(Expression operand) -> nested(operand) + " IS NULL";
      case Expression.Like it ->
          nested(it.operand())
              + (it.anyCase() ? " ILIKE " : " LIKE ")
              + literal(Value.of(it.pattern()));
      case Expression.Satisfies(Expression operand, BytesTest.HasElement test) ->
          nested(operand) + " HAS ANY OF " + set(test.values());
      case Expression.Satisfies(Expression operand, BytesTest.HasBits test) ->
          "%s HAS ANY BIT OF 0x%02x IN BYTE %d"
              .formatted(nested(operand), test.mask(), test.offset());
      case Expression.Within it
          when it.operand() instanceof Expression.FieldValue(Field field)
              && field.kind() == Kind.BYTES
              && !field.isPlain() ->
          field.name() + " IN " + it.values().ranges().size() + " range(s) of stored values";
      case Expression.Within it -> nested(it.operand()) + " IN " + set(it.values());
      case Expression.Conversion it ->
          it.converter().name().toLowerCase(Locale.ROOT) + "(" + of(it.operand()) + ")";
      case Expression.Network it ->
          "network(" + of(it.operand()) + ", " + it.ipv4Prefix() + ", " + it.ipv6Prefix() + ")";
      case Expression.Choice it ->
          "if(" + of(it.condition()) + ", " + of(it.then()) + ", " + of(it.otherwise()) + ")";
    };
  }

  private static String joined(List<Expression> operands, String symbol) {
    return operands.stream()
        .map(ExpressionText::nested)
        .collect(Collectors.joining(" " + symbol + " "));
  }

  private static String nested(Expression expression) {
    return switch (expression) {
      case Expression.Checked checked -> nested(checked.operand());
      case Expression.Arithmetic _, Expression.And _, Expression.Or _ -> "(" + of(expression) + ")";
      default -> of(expression);
    };
  }

  static String set(ValueSet values) {
    int more = values.ranges().size() - MAX_LISTED;
    return values.ranges().stream()
        .limit(MAX_LISTED)
        .map(ExpressionText::range)
        .collect(Collectors.joining(", ", "{", more > 0 ? " and " + more + " more}" : "}"));
  }

  private static String range(Range range) {
    if (range.point() != null) {
      return literal(range.point());
    }
    return (range.includesLow() ? "[" : "(")
        + (range.low() == null ? "" : literal(range.low()))
        + ".."
        + (range.high() == null ? "" : literal(range.high()))
        + (range.includesHigh() ? "]" : ")");
  }

  private static String literal(@Nullable Value value) {
    return switch (value) {
      case null -> "NULL";
      case Value.Bytes text -> Quote.string(text.toString());
      default -> value.toString();
    };
  }
}
