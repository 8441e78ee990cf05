package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Moves the conditions on a scan's final groups into it, where they test one measure. */
final class Having {
  /** Far more than the rounding of the steps with doubles that an expression may have. */
  private static final double MARGIN = 1e-9;

  private Having() {}

  /**
   * @param draft has the query's HAVING as its WHERE clause, and is used up
   */
  static Draft push(Draft draft, Scan.Aggregation groups, Source source) {
    Translator translator =
        source.translator(
            reference -> {
              int column = draft.columnOf(reference, source.label());
              return column < groups.keys().size()
                  ? null
                  : draft.columns().get(column).asField(column);
            },
            Subqueries.Policy.NEVER);
    List<Scan.GroupTest> tests = new ArrayList<>();
    List<ObjectNode> residual = new ArrayList<>();
    for (ObjectNode syntax : Nodes.conjuncts(draft.select().get("where_clause"))) {
      Expression condition = translator.condition(withoutAliases(syntax, draft, source));
      if (condition instanceof Expression.Within(Expression.FieldValue(Field measure), var set)) {
        tests.add(new Scan.GroupTest(measure.id(), set));
        continue;
      }
      residual.add(syntax);
      if (condition instanceof Expression.Within(Expression operand, ValueSet set)
          && !set.isEmpty()) {
        addFloor(operand, number(set.ranges().getFirst().low()), tests);
      }
    }
    Build.setWhere(draft.select(), residual);
    var output = new Scan.Aggregation(groups.keys(), groups.measures(), tests);
    return new Draft(
        draft.select(),
        output,
        draft.columns(),
        residual.isEmpty() ? Draft.Rest.KEEPS_ROWS : Draft.Rest.CHANGES_ROWS);
  }

  /** In WHERE, a column comes before an alias. */
  private static ObjectNode withoutAliases(ObjectNode condition, Draft draft, Source source) {
    ObjectNode copy = condition.deepCopy();
    List<ObjectNode> items = Nodes.list(draft.select(), "select_list");
    for (ObjectNode node : Nodes.all(copy)) {
      int item = Nodes.is(node, "COLUMN_REF") ? Selects.itemNamedBy(node, items) : -1;
      if (item >= 0 && draft.columnOf(node, source.label()) < 0) {
        Build.replace(node, Build.unnamed(items.get(item)));
      }
    }
    return copy;
  }

  /**
   * A measure in other units, such as {@code sum(bytes) * 8 / 60}, reaches a positive amount only
   * if the measure itself reaches one. DuckDB then tests the few groups that are left.
   */
  private static void addFloor(Expression value, double least, List<Scan.GroupTest> tests) {
    if (!(least > 0 && least < Double.POSITIVE_INFINITY)) {
      return;
    }
    switch (value) {
      case Expression.FieldValue(Field measure) when measure.kind() == Kind.WHOLE -> {
        Range reaching = Range.above(Value.of((long) (least * (1 - MARGIN))), true);
        tests.add(new Scan.GroupTest(measure.id(), ValueSet.of(reaching)));
      }
      case Expression.Checked checked -> addFloor(checked.operand(), least, tests);
      case Expression.Conversion(Converter converter, Expression operand)
          when converter == Converter.TO_REAL ->
          addFloor(operand, least, tests);
      case Expression.Arithmetic(Operator operator, var left, Expression.Constant right) -> {
        if (operator == Operator.MULTIPLY) {
          addFloor(left, least / number(right.value()), tests);
        } else if (operator == Operator.DIVIDE) {
          addFloor(left, least * number(right.value()), tests);
        }
      }
      default -> {}
    }
  }

  private static double number(@Nullable Value value) {
    return switch (value) {
      case Value.Whole whole -> whole.toBigInteger().doubleValue();
      case Value.Real real -> real.value();
      case null, default -> Double.NaN;
    };
  }
}
