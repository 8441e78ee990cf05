package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plans a SELECT from one dataset. It asks for the most first, and for less when that is declined.
 */
final class TableSelect {
  private final Planning planning;
  private final Planner planner;
  private final ObjectNode select;
  private final Source source;
  private Plan.@Nullable Direct direct;

  TableSelect(Planning planning, Planner planner, ObjectNode select, Source source) {
    this.planning = planning;
    this.planner = planner;
    this.select = select;
    this.source = source;
  }

  /** Rewrites the SELECT over its scan, unless it returns a plan that needs no DuckDB. */
  Plan.@Nullable Direct plan(boolean mayBeDirect) {
    Filter written =
        Filter.of(
            Nodes.conjuncts(select.get("where_clause")),
            source.translator(Subqueries.Policy.REPLACE));
    Filter filter = DistinctOn.narrow(select, source, written);
    boolean isUnion = !source.branches().isEmpty();
    boolean planned =
        attempt(Grouping.of(select, source, filter, false), filter, mayBeDirect)
            || (isUnion && attempt(Grouping.of(select, source, filter, true), filter, mayBeDirect))
            || attempt(projection(filter), filter, mayBeDirect)
            || attempt(projection(filter.simplified()), filter.simplified(), mayBeDirect);
    // The branches of a union that is declined are planned one by one.
    if (!planned && !isUnion) {
      throw new IllegalStateException("A scan that only tests fields was declined");
    }
    return direct;
  }

  private Draft projection(Filter filter) {
    ObjectNode rest = Build.object().setAll(select);
    Build.setWhere(rest, filter.residual());
    List<Field> fields = source.fieldsOfSelect(rest);
    boolean keepsRows = filter.residual().isEmpty() && !Selects.hasGroups(select);
    return new Draft(
        rest,
        new Scan.Projection(fields),
        Source.columns(fields),
        keepsRows ? Draft.Rest.KEEPS_ROWS : Draft.Rest.CHANGES_ROWS);
  }

  private boolean attempt(@Nullable Draft draft, Filter filter, boolean mayBeDirect) {
    if (draft == null) {
      return false;
    }
    var way = planning.wayTo(source.branches(), draft.rest() == Draft.Rest.MERGES);
    Expression condition = filter.expression();
    Finish finish = Finish.of(draft, source);
    boolean alone = mayBeDirect && finish != null && finish.isComplete();
    if (finish != null && (alone || finish.limit() != Scan.NO_LIMIT)) {
      Scan scan =
          new Scan(source.dataset(), condition, draft.output(), finish.order(), finish.limit());
      ScanFeed feed = planning.tryScan(way, scan, draft.columns(), List.of());
      if (feed != null && !feed.everyValue(finish.mustBeSmall(), Rescaling::isSmall)) {
        planning.dropScansFrom(planning.scanCount() - 1);
        feed = null;
      }
      if (feed != null && alone) {
        direct = new Plan.Direct(feed, columns(draft, finish), finish.picks(), finish.offset());
        return true;
      }
      if (feed != null) {
        return adopt(draft, feed);
      }
    }
    Scan scan = Scan.of(source.dataset(), condition, draft.output());
    return adopt(draft, planning.tryScan(way, scan, draft.columns(), remainder(draft, filter)));
  }

  private boolean adopt(Draft draft, @Nullable ScanFeed feed) {
    if (feed != null) {
      select.removeAll().setAll(draft.select());
      planner.attach(source.table(), feed);
    }
    return feed != null;
  }

  private List<Remainder> remainder(Draft draft, Filter filter) {
    List<Remainder> remainder = Remainder.of(filter.residual());
    if (draft.output() instanceof Scan.Aggregation) {
      if (Selects.hasGroups(draft.select())) {
        remainder.add(new Remainder.Clause("merging the scan's groups into the query's"));
      }
    } else if (Selects.hasGroups(select)
        || Nodes.contains(select.path("select_list"), Selects::isCommonAggregate)) {
      remainder.add(new Remainder.Clause("the aggregation"));
    }
    if (!Selects.orders(select).isEmpty()) {
      remainder.add(new Remainder.Clause("ORDER BY"));
    }
    if (Selects.modifier(select, "LIMIT_MODIFIER") != null) {
      remainder.add(new Remainder.Clause("LIMIT"));
    }
    return remainder;
  }

  private static List<ResultColumn> columns(Draft draft, Finish finish) {
    List<ResultColumn> columns = new ArrayList<>();
    for (int pick : finish.picks()) {
      columns.add(
          new ResultColumn(finish.names().get(columns.size()), draft.columns().get(pick).type()));
    }
    return columns;
  }
}
