package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.adapters.duckdb.sql.syntax.CodeColumns;
import io.hdstore.adapters.duckdb.sql.syntax.Footprint;
import io.hdstore.adapters.duckdb.sql.syntax.NetworkJoins;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.syntax.UnsketchedCalls;
import io.hdstore.adapters.duckdb.sql.syntax.Workarounds;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Walks one query, and puts a feed in the place of every table that is not a CTE. */
final class Planner {
  private final Planning planning;
  private final Feeds feeds = new Feeds();
  private boolean pushdown;

  Planner(Planning planning, boolean pushdown) {
    this.planning = planning;
    this.pushdown = pushdown;
  }

  Plan plan(ObjectNode query, boolean mayBeDirect) {
    Plan direct = planQuery(query, Scope.EMPTY, mayBeDirect);
    if (direct != null) {
      return direct;
    }
    UnsketchedCalls.rewrite(query, planning.tools().functions());
    NetworkJoins.apply(query, planning.tools().functions());
    new Workarounds(planning.tools().functions()).apply(query);
    return new Plan.Rewritten(
        planning.tools().syntax().render(query),
        feeds.all(),
        Footprint.isModest(query, feeds.all()));
  }

  private Plan.@Nullable Direct planQuery(ObjectNode query, Scope outer, boolean mayBeDirect) {
    planning.lifecycle().checkRunning();
    Scope scope = outer.inside(query);
    if (pushdown) {
      Unions.liftLimit(query, scope, planning);
    }
    if (pushdown && Nodes.hasType(query, "SELECT_NODE") && !query.has("sample")) {
      Plan.Direct direct = pushDown(query, scope, mayBeDirect);
      if (direct != null) {
        return direct;
      }
    }
    for (Map.Entry<String, JsonNode> member : query.properties()) {
      boolean recurses =
          member.getKey().equals("right") && Nodes.hasType(query, "RECURSIVE_CTE_NODE");
      if (!member.getKey().equals("cte_map")) {
        walk(member.getValue(), recurses ? scope.withSelf(Nodes.text(query, "cte_name")) : scope);
      }
    }
    planUsedCtes(query, scope);
    return null;
  }

  /** From the last to the first, so that a CTE is as it was written while its users are planned. */
  private void planUsedCtes(ObjectNode query, Scope scope) {
    Scope link = scope;
    JsonNode entries = query.path("cte_map").path("map");
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (link.isUsed()) {
        walk(entries.get(i), link.outer());
      } else {
        ((ArrayNode) entries).remove(i);
      }
      link = link.outer();
    }
  }

  private Plan.@Nullable Direct pushDown(ObjectNode select, Scope scope, boolean mayBeDirect) {
    ListSearches.rewrite(select, scope, planning);
    new Views(planning).merge(select, scope);
    FirstRank.tellInner(select, scope, planning);
    ObjectNode from = Nodes.child(select, "from_table");
    Source source = Source.of(from, scope, planning);
    if (source == null) {
      source = Unions.source(from, scope, planning);
    }
    if (source != null) {
      return new TableSelect(feeds, select, source, mayBeDirect).plan();
    }
    if (Nodes.hasType(from, "JOIN")) {
      new JoinSelect(planning, feeds, select, scope).plan();
    }
    return null;
  }

  private void walk(JsonNode node, Scope scope) {
    if (Nodes.isQuery(node)) {
      planQuery((ObjectNode) node, scope, false);
    } else if (Tables.isNamed(node)) {
      resolve((ObjectNode) node, scope);
    } else {
      boolean before = pushdown;
      // DESCRIBE reads no rows, so no scan should start for it.
      boolean describes = Nodes.text(node, "show_type").equals("DESCRIBE");
      Runnable children = () -> Nodes.children(node).forEach(child -> walk(child, scope));
      pushdown &= !describes;
      if (describes) {
        planning.scans().describe(children);
      } else {
        children.run();
      }
      pushdown = before;
    }
  }

  private void resolve(ObjectNode table, Scope scope) {
    Scope cte = scope.find(table);
    if (cte != null) {
      cte.markUsed();
      return;
    }
    List<Schema> datasets = planning.request().datasets();
    Schema dataset = Tables.dataset(table, datasets);
    Feed feed;
    if (dataset != null) {
      List<Field> fields = CodeColumns.fieldsOf(table, dataset);
      Scan everything = Scan.of(dataset, Expression.TRUE, new Scan.Projection(fields));
      feed = planning.scans().tryFeed(everything, Source.columns(fields), List.of());
    } else {
      feed = planning.tools().postgres().feed(table, planning.request());
    }
    if (feed == null) {
      String name = String.join(".", Nodes.strings(table.path("qualified_name"), "path"));
      throw Tables.unknown(name);
    }
    feeds.attach(table, feed);
  }
}
