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
 * Plans a SELECT from one source. It asks for the most first, and for less when that is declined.
 */
final class TableSelect {
  private final Scans scans;
  private final Feeds feeds;
  private final ObjectNode select;
  private final Source source;
  private final boolean mayBeDirect;
  private Plan.@Nullable Direct direct;

  TableSelect(Feeds feeds, ObjectNode select, Source source, boolean mayBeDirect) {
    this.scans = source.planning().scans();
    this.feeds = feeds;
    this.select = select;
    this.source = source;
    this.mayBeDirect = mayBeDirect;
  }

  /** Rewrites the SELECT over its scan, unless it returns a plan that needs no DuckDB. */
  Plan.@Nullable Direct plan() {
    Filter filter =
        Contenders.narrow(select, source, source.filterOf(select, Subqueries.Policy.REPLACE));
    boolean planned =
        attempt(Grouping.of(select, source, filter, false), filter)
            || (source.isUnion() && attempt(Grouping.of(select, source, filter, true), filter))
            || attempt(projection(filter), filter)
            || attempt(projection(filter.simplified()), filter.simplified());
    // The branches of a union that is declined are planned one by one.
    if (!planned && !source.isUnion()) {
      throw new IllegalStateException("A scan that only tests fields was declined");
    }
    return direct;
  }

  private Draft projection(Filter filter) {
    ObjectNode rest = Build.object().setAll(select);
    Build.setWhere(rest, filter.residual());
    List<Field> fields = Reading.ofSelect(rest, source).fields();
    boolean keepsRows = filter.residual().isEmpty() && !Selects.hasGroups(select);
    return new Draft(
        rest,
        new Scan.Projection(fields),
        Source.columns(fields),
        keepsRows ? Draft.Rest.KEEPS_ROWS : Draft.Rest.CHANGES_ROWS);
  }

  private boolean attempt(@Nullable Draft draft, Filter filter) {
    if (draft == null) {
      return false;
    }
    Expression condition = filter.expression();
    Finish finish = Finish.of(draft, source);
    boolean alone = mayBeDirect && finish != null && finish.isComplete();
    if (finish != null && (alone || finish.limit() != Scan.NO_LIMIT)) {
      Scan scan =
          new Scan(source.dataset(), condition, draft.output(), finish.order(), finish.limit());
      ScanFeed feed = tryFeed(scan, draft, List.of());
      if (feed != null && !feed.everyValue(finish.mustBeSmall(), Rescaling::isSmall)) {
        scans.dropFrom(scans.count() - 1);
        feed = null;
      }
      if (feed != null && alone) {
        direct = new Plan.Direct(feed, columns(draft, finish), finish.picks(), finish.offset());
        return true;
      }
      if (feed != null) {
        return feeds.adopt(select, draft, source, feed);
      }
    }
    Scan whole = Scan.of(source.dataset(), condition, draft.output());
    Scan scan = Finish.rowsWanted(select, source) == 0 ? whole.first(0) : whole;
    return feeds.adopt(select, draft, source, tryFeed(scan, draft, remainder(draft, filter)));
  }

  private @Nullable ScanFeed tryFeed(Scan scan, Draft draft, List<Remainder> remainder) {
    boolean isMergedLater = draft.rest() == Draft.Rest.MERGES;
    return scans.tryFeed(scan, source.branches(), isMergedLater, draft.columns(), remainder);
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
