package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A measure in other units, such as {@code sum(bytes) * 8 / 60}, which sorts as the measure does.
 *
 * @param column the measure's place in the scan
 * @param keepsApart whether it gives different values for different integers that are {@link
 *     #isSmall small}, so that later sort keys decide the same ties
 */
record Rescaling(int column, boolean keepsApart) {
  /** Such integers differ by more than the rounding of a few steps with doubles. */
  private static final long SMALL = 1L << 48;

  private static final int MAX_STEPS = 6;
  private static final double GREATEST_FACTOR = 1e18;

  static @Nullable Rescaling of(ObjectNode expression, Draft draft, Source source) {
    if (!(draft.output() instanceof Scan.Aggregation aggregation)) {
      return null;
    }
    boolean rounds = false;
    ObjectNode node = expression;
    for (int step = 0; node != null && step <= MAX_STEPS; step++) {
      int column = draft.columnOf(node, source.label());
      if (column >= aggregation.keys().size()) {
        ScanColumn measure = draft.columns().get(column);
        boolean whole = Term.kind(measure.type().name()) == Kind.WHOLE;
        return measure.type().isNumber() && measure.mapping() == null
            ? new Rescaling(column, whole && !rounds)
            : null;
      }
      rounds |= Set.of("round", "//").contains(Nodes.function(node));
      node = operand(node, source);
    }
    return null;
  }

  static boolean isSmall(@Nullable Value value) {
    return value == null
        || (value instanceof Value.Whole whole
            && whole.fitsLong()
            && whole.low() > -SMALL
            && whole.low() < SMALL);
  }

  /** What a step that never falls is applied to, or null if the node is no such step. */
  private static @Nullable ObjectNode operand(ObjectNode node, Source source) {
    if (Nodes.castType(node).equals("DOUBLE")) {
      return Nodes.child(node, "child");
    }
    List<ObjectNode> arguments = Nodes.arguments(node);
    if (arguments.isEmpty() || arguments.size() > 2 || !Nodes.isPlainCall(node)) {
      return null;
    }
    ObjectNode left = arguments.getFirst();
    ObjectNode right = arguments.getLast();
    return switch (Nodes.function(node)) {
      case "*" -> isFactor(right, source) ? left : isFactor(left, source) ? right : null;
      case "/", "//" -> isFactor(right, source) ? left : null;
      case "round" ->
          arguments.size() == 1 || Nodes.literalText(right).matches("[0-9]") ? left : null;
      default -> null;
    };
  }

  private static boolean isFactor(ObjectNode node, Source source) {
    Term term = Selects.readsRows(node) ? null : source.constant(node);
    if (term == null || !term.type().isNumber() || term.name() == SqlType.Name.REAL) {
      return false;
    }
    return switch (term.value()) {
      case Value.Whole whole -> whole.fitsLong() && whole.low() > 0;
      case Value.Real(double real) -> real >= 1 / GREATEST_FACTOR && real <= GREATEST_FACTOR;
      case null, default -> false;
    };
  }
}
