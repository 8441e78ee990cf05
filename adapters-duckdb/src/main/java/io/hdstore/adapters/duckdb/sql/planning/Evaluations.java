package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The small queries that the planning of one statement has DuckDB answer. One that fails is simply
 * not pushed down, and the statement itself then meets the same error if it matters.
 */
final class Evaluations {
  /** Each takes about a millisecond or a scan, so a statement gets only so many. */
  private static final int MAX_QUERIES = 64;

  /** Their answers stay on the heap, and a larger one is left to DuckDB. */
  private static final long MAX_BYTES = 32 << 20;

  private final Planning planning;
  private final Map<ObjectNode, Optional<List<Term>>> answers = new HashMap<>();
  private int queries;
  private long bytes;

  Evaluations(Planning planning) {
    this.planning = planning;
  }

  @Nullable Term fold(ObjectNode expression) {
    if (!planning.tools().functions().isPure(expression)) {
      return null;
    }
    List<Term> values = run(Build.select(Build.unnamed(expression.deepCopy())));
    return values == null ? null : values.getFirst();
  }

  /** Whether a query has gone unanswered only because there were too many. */
  boolean isExhausted() {
    return queries > MAX_QUERIES;
  }

  /** The rows of a query of one column, which it uses up. */
  @Nullable List<Term> run(ObjectNode query) {
    Optional<List<Term>> answer = answers.get(query);
    if (answer == null) {
      // A collation changes how text compares, and a bare value would lose it.
      boolean allowed =
          ++queries <= MAX_QUERIES
              && !Nodes.contains(
                  query, node -> node.has("collation") || Nodes.function(node).contains("collat"));
      ObjectNode key = query.deepCopy();
      answer = Optional.ofNullable(allowed ? attempt(query) : null);
      answers.put(key, answer);
    }
    return answer.orElse(null);
  }

  /** Runs a query that the statement cannot do without, so that its failure is the statement's. */
  void read(ObjectNode query, Consumer<Rows> reader) {
    QueryLifecycle lifecycle = planning.lifecycle();
    try (Cursor cursor = prepare(query, planning.request().pushdown())) {
      for (Rows rows = cursor.next(lifecycle); rows != null; rows = cursor.next(lifecycle)) {
        reader.accept(rows);
      }
    }
  }

  private Cursor prepare(ObjectNode query, boolean pushdown) {
    Plan.Rewritten plan = (Plan.Rewritten) new Planner(planning, pushdown).plan(query, false);
    return plan.prepare(planning.tools().duckDb(), planning.request().zone(), planning.lifecycle());
  }

  private @Nullable List<Term> attempt(ObjectNode query) {
    int scans = planning.scans().count();
    try (Cursor cursor = prepare(query, true)) {
      SqlType type = cursor.columns().getFirst().type();
      boolean usable =
          cursor.columns().size() == 1
              && !cursor.convertsColumns()
              && type.element() == null
              && !type.equals(SqlType.BIG_INTEGER);
      return usable ? read(cursor, type) : null;
    } catch (HdException failure) {
      planning.lifecycle().checkRunning();
      planning.scans().dropFrom(scans);
      return null;
    }
  }

  private @Nullable List<Term> read(Cursor cursor, SqlType type) {
    List<Term> values = new ArrayList<>();
    QueryLifecycle lifecycle = planning.lifecycle();
    for (Rows rows = cursor.next(lifecycle); rows != null; rows = cursor.next(lifecycle)) {
      bytes += rows.bytes();
      if (bytes > MAX_BYTES) {
        return null;
      }
      for (int row = 0; row < rows.size(); row++) {
        values.add(Term.constant(Columns.value(rows.column(0), Term.kind(type.name()), row), type));
      }
    }
    return values;
  }
}
