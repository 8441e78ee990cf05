package io.hdstore.domain.pruning;

import io.hdstore.domain.evaluation.LikePattern;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A condition with every {@code NOT} moved to its leaves, so that it only asks where something is
 * true. A block can then be judged leaf by leaf, and no "may match" is ever complemented.
 */
public sealed interface Filter
    permits Verdict, FieldTest, Filter.Computed, Filter.AllOf, Filter.AnyOf {
  /** A condition that has to be evaluated for each row. */
  record Computed(Expression condition) implements Filter {}

  record AllOf(List<Filter> parts) implements Filter {}

  record AnyOf(List<Filter> parts) implements Filter {}

  /** The rows where the condition is true. */
  static Filter of(Expression condition) {
    return where(condition, true);
  }

  static Filter allOf(List<Filter> parts) {
    return combine(parts, Verdict.NO_ROW, Verdict.EVERY_ROW, AllOf::new);
  }

  static Filter anyOf(List<Filter> parts) {
    return combine(parts, Verdict.EVERY_ROW, Verdict.NO_ROW, AnyOf::new);
  }

  /** Calls the action for each leaf that is no verdict. */
  static void forEachLeaf(Filter filter, Consumer<Filter> action) {
    switch (filter) {
      case Verdict _ -> {}
      case AllOf all -> all.parts().forEach(part -> forEachLeaf(part, action));
      case AnyOf any -> any.parts().forEach(part -> forEachLeaf(part, action));
      case FieldTest _, Computed _ -> action.accept(filter);
    }
  }

  static void collectFields(Filter filter, Set<Field> fields) {
    forEachLeaf(
        filter,
        leaf -> {
          if (leaf instanceof Computed computed) {
            Expression.collectFields(computed.condition(), fields);
          } else {
            fields.add(((FieldTest) leaf).field());
          }
        });
  }

  private static Filter where(Expression condition, boolean truth) {
    return switch (condition) {
      case Expression.Not not -> where(not.operand(), !truth);
      case Expression.And and -> junction(and.operands(), truth, truth);
      case Expression.Or or -> junction(or.operands(), truth, !truth);
      case Expression.Constant constant ->
          Value.of(truth).equals(constant.value()) ? Verdict.EVERY_ROW : Verdict.NO_ROW;
      case Expression.FieldValue(Field field) ->
          FieldTest.of(field, ValueSet.of(Range.of(Value.of(truth))), false);
      case Expression.Within(Expression.FieldValue(Field field), ValueSet values) ->
          FieldTest.of(field, truth ? values : values.complement(), false);
      case Expression.IsNull(Expression.FieldValue(Field field)) ->
          FieldTest.of(field, truth ? ValueSet.NONE : ValueSet.ALL, truth);
      case Expression.Like(Expression.FieldValue(Field field), String pattern, boolean anyCase)
          when !anyCase && !LikePattern.prefixOf(pattern).isEmpty() -> {
        // Strings are ordered, so a prefix is a range, which bounds and codes decide.
        String prefix = LikePattern.prefixOf(pattern);
        ValueSet values = ValueSet.of(Range.startingWith(prefix));
        if (pattern.equals(prefix + "%")) {
          yield where(new Expression.Within(Expression.of(field), values), truth);
        }
        yield truth
            ? allOf(List.of(FieldTest.of(field, values, false), computed(condition, true)))
            : computed(condition, false);
      }
      default -> computed(condition, truth);
    };
  }

  private static Filter computed(Expression condition, boolean truth) {
    return new Computed(truth ? condition : new Expression.Not(condition));
  }

  /** Tests of one field become one test, and those come before the computed conditions. */
  private static Filter junction(List<Expression> operands, boolean truth, boolean conjunction) {
    Map<Field, List<FieldTest>> tests = new LinkedHashMap<>();
    List<Filter> others = new ArrayList<>();
    for (Expression operand : operands) {
      Filter filter = where(operand, truth);
      List<Filter> parts =
          switch (filter) {
            case AllOf all when conjunction -> all.parts();
            case AnyOf any when !conjunction -> any.parts();
            default -> List.of(filter);
          };
      for (Filter part : parts) {
        if (part instanceof FieldTest test) {
          tests.computeIfAbsent(test.field(), _ -> new ArrayList<>()).add(test);
        } else {
          others.add(part);
        }
      }
    }
    List<Filter> parts = new ArrayList<>();
    tests
        .values()
        .forEach(same -> parts.add(conjunction ? FieldTest.allOf(same) : FieldTest.anyOf(same)));
    parts.addAll(others);
    return conjunction ? allOf(parts) : anyOf(parts);
  }

  private static Filter combine(
      List<Filter> parts, Verdict decisive, Verdict neutral, Function<List<Filter>, Filter> join) {
    List<Filter> open = new ArrayList<>(parts.size());
    for (Filter part : parts) {
      if (part == decisive) {
        return decisive;
      }
      if (part != neutral) {
        open.add(part);
      }
    }
    return open.isEmpty() ? neutral : open.size() == 1 ? open.getFirst() : join.apply(open);
  }
}
