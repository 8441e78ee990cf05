package io.hdstore.spark.read;

import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.slf4j.LoggerFactory;
import scala.Function1;
import scala.runtime.BoxedUnit;

/**
 * Spark offers {@code try_sum} to a source as {@code sum}, and {@code count(DISTINCT 1)} as {@code
 * count(*)}. This extension, which Spark loads by itself, looks at each plan just before pushdown
 * and changes nothing. Aggregates are taken only from a plan that it found free of those.
 */
public final class AggregateCheck implements SparkSessionExtensionsProvider {
  private static final ThreadLocal<Boolean> FAITHFUL =
      ThreadLocal.withInitial(
          () -> {
            LoggerFactory.getLogger(AggregateCheck.class)
                .warn("Aggregates stay in Spark, as hdstore's jar came after the session's start");
            return false;
          });

  /** Whether the aggregates of the plan that this thread is optimizing mean what they say. */
  static boolean passed() {
    return FAITHFUL.get();
  }

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    extensions.injectPreCBORule(session -> new Look());
    return BoxedUnit.UNIT;
  }

  private static final class Look extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
      boolean hasConstant = has(plan, it -> it instanceof Alias name && name.child().foldable());
      FAITHFUL.set(!has(plan, it -> isMisstated(it, hasConstant)));
      return plan;
    }

    private static boolean has(LogicalPlan plan, Function1<Expression, Object> test) {
      return plan.exists(node -> node.expressions().exists(root -> root.exists(test)));
    }

    private static boolean isMisstated(Expression expression, boolean columnMayBeConstant) {
      if (expression instanceof AggregateExpression call
          && call.isDistinct()
          && call.aggregateFunction() instanceof Count count) {
        return columnMayBeConstant || count.children().exists(Expression::foldable);
      }
      return (expression instanceof Sum sum && sum.evalContext().evalMode().equals(EvalMode.TRY()))
          || (expression instanceof Average mean && mean.evalMode().equals(EvalMode.TRY()));
    }
  }
}
