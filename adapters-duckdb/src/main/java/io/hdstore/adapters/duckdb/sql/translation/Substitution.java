package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import java.util.List;
import java.util.function.Function;

/** Puts an expression in the place of each field. Tests of what became a constant are decided. */
public record Substitution(Function<Field, Expression> fields) {
  public Expression apply(Expression expression) {
    List<Expression> operands = expression.operands().stream().map(this::apply).toList();
    return switch (expression) {
      case Expression.FieldValue(Field field) -> fields.apply(field);
      case Expression.Constant _ -> expression;
      case Expression.Arithmetic it ->
          new Expression.Arithmetic(it.operator(), operands.getFirst(), operands.getLast());
      case Expression.Conversion it ->
          new Expression.Conversion(it.converter(), operands.getFirst());
      case Expression.Checked it -> new Expression.Checked(operands.getFirst(), it.min(), it.max());
      case Expression.Network it ->
          new Expression.Network(operands.getFirst(), it.ipv4Prefix(), it.ipv6Prefix());
      case Expression.Choice _ ->
          new Expression.Choice(operands.get(0), operands.get(1), operands.get(2));
      case Expression.Within it -> Logic.within(operands.getFirst(), it.values());
      case Expression.Compare it ->
          new Expression.Compare(it.comparison(), operands.getFirst(), operands.getLast());
      case Expression.Like it ->
          new Expression.Like(operands.getFirst(), it.pattern(), it.anyCase());
      case Expression.Satisfies it -> new Expression.Satisfies(operands.getFirst(), it.test());
      case Expression.IsNull _ -> Logic.isNull(operands.getFirst());
      case Expression.Not _ -> Logic.not(operands.getFirst());
      case Expression.And _ -> Logic.and(operands);
      case Expression.Or _ -> Logic.or(operands);
    };
  }
}
