package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Conditions that must all hold, sorted into those that a scan enforces and the rest. */
record Filter(List<Pushed> pushed, List<ObjectNode> residual) {

  record Pushed(ObjectNode syntax, Expression condition) {}

  static Filter of(List<ObjectNode> conditions, Translator translator) {
    Filter filter = new Filter(new ArrayList<>(), new ArrayList<>());
    for (ObjectNode syntax : conditions) {
      Expression condition = translator.condition(syntax);
      if (condition == null) {
        filter.residual.add(syntax);
      } else {
        filter.pushed.add(new Pushed(syntax, condition));
      }
    }
    return filter;
  }

  /** With a condition that only saves work, and that DuckDB therefore need not know. */
  Filter and(Expression shortcut) {
    Pushed added = new Pushed(Build.literal("BOOLEAN", "true"), shortcut);
    return new Filter(Stream.concat(pushed.stream(), Stream.of(added)).toList(), residual);
  }

  Expression expression() {
    return Logic.and(pushed.stream().map(Pushed::condition).toList());
  }

  /** The part of it that no node declines. */
  Filter simplified() {
    Filter filter = new Filter(new ArrayList<>(), new ArrayList<>(residual));
    for (Pushed each : pushed) {
      if (Expression.onlyTestsFields(each.condition())) {
        filter.pushed.add(each);
      } else {
        filter.residual.add(each.syntax());
      }
    }
    return filter;
  }
}
