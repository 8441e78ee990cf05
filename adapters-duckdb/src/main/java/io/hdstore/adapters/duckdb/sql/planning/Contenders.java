package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.domain.expression.Expression;
import tools.jackson.databind.node.ObjectNode;

/** Spares DuckDB the rows that cannot come first, where a SELECT wants no others. */
final class Contenders {
  private Contenders() {}

  /** The filter, with a condition that only those rows fail if one can be found. */
  static Filter narrow(ObjectNode select, Source source, Filter filter) {
    if (!filter.residual().isEmpty()
        || !source.planning().maySample()
        || Finish.rowsWanted(select, source) == 0) {
      return filter;
    }
    Clauses clauses = new Clauses(select, source);
    FirstOfEach first = FirstOfEach.ofDistinctOn(clauses);
    first = first == null ? FirstRank.of(clauses) : first;
    first = first == null ? ArgExtremes.of(clauses) : first;
    Expression condition =
        first == null
            ? TopByExpression.condition(clauses, filter)
            : first.condition(source, filter);
    return condition == null ? filter : filter.and(condition);
  }
}
