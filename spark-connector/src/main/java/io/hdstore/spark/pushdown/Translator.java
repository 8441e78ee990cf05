package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import io.hdstore.spark.dataset.Dataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.GeneralScalarExpression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.connector.expressions.NamedReference;
import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.types.ArrayType;
import org.jspecify.annotations.Nullable;

/**
 * Translates an expression, or throws {@link LeftToSpark}. Spark has already made the operands'
 * types agree, and offers arithmetic only where an overflow is an error, as it is in hdstore.
 *
 * @param depth how far inside the whole expression it is
 */
record Translator(Dataset dataset, int depth) {
  /** A level takes up to four of the hundred brackets that a statement may nest. */
  private static final int MAX_DEPTH = 22;

  /** A value that can be compared, which an array cannot. */
  Term scalar(Expression expression) {
    Term term = any(expression);
    LeftToSpark.unless(!(term.type() instanceof ArrayType));
    return term;
  }

  Term any(Expression expression) {
    LeftToSpark.unless(depth < MAX_DEPTH);
    Translator inner = new Translator(dataset, depth + 1);
    if (expression instanceof NamedReference reference && reference.fieldNames().length == 1) {
      return Term.of(dataset.field(reference.fieldNames()[0]).orElseThrow(LeftToSpark::new));
    }
    if (expression instanceof Literal<?> literal) {
      return Literals.typed(literal.value(), literal.dataType());
    }
    if (expression instanceof Cast cast) {
      return Numbers.cast(inner.scalar(cast.expression()), cast.dataType());
    }
    if (expression instanceof AggregateFunc function) {
      return new Aggregates(inner).of(function);
    }
    if (expression instanceof GeneralScalarExpression call) {
      return inner.call(call);
    }
    throw new LeftToSpark();
  }

  static boolean isCall(Expression expression, String name) {
    return expression instanceof GeneralScalarExpression call && call.name().equals(name);
  }

  private Term call(GeneralScalarExpression call) {
    Expression[] operands = call.children();
    return switch (call.name()) {
      case "+", "-", "*", "/", "%", "&", "|", "^" -> new Numbers(this).apply(call.name(), operands);
      case "FLOOR" -> new Numbers(this).floor(operands[0]);
      case "CASE_WHEN" -> choice(Arrays.stream(operands).map(this::scalar).toList());
      case "COALESCE" -> coalesce(Arrays.stream(operands).map(this::scalar).toList());
      case "BOOLEAN_EXPRESSION" -> scalar(operands[0]);
      default -> new Conditions(this).of(call);
    };
  }

  private static Term choice(List<Term> operands) {
    StringBuilder sql = new StringBuilder("(CASE");
    List<Term> values = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      sql.append(" WHEN ").append(operands.get(i).sql());
      sql.append(" THEN ").append(operands.get(i + 1).sql());
      values.add(operands.get(i + 1));
    }
    boolean hasElse = operands.size() % 2 == 1;
    if (hasElse) {
      values.add(operands.get(operands.size() - 1));
      sql.append(" ELSE ").append(values.get(values.size() - 1).sql());
    }
    return Term.from(sql + " END)", values.get(0).type(), operands.toArray(Term[]::new))
        .nullIf(!hasElse)
        .within(span(values));
  }

  private static Term coalesce(List<Term> values) {
    LeftToSpark.unless(values.stream().noneMatch(Term::fallible));
    String sql = values.stream().map(Term::sql).collect(Collectors.joining(", ", "coalesce(", ")"));
    return Term.from(sql, values.get(0).type())
        .nullIf(values.stream().allMatch(Term::nullable))
        .within(span(values));
  }

  private static @Nullable Bounds span(List<Term> values) {
    Bounds all = values.get(0).bounds();
    for (Term value : values) {
      all = all == null || value.bounds() == null ? null : all.span(value.bounds());
    }
    return all;
  }
}
