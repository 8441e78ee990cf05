package io.hdstore.adapters.duckdb.sql.syntax;

import static io.hdstore.adapters.duckdb.sql.syntax.Unproven.require;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.adapters.duckdb.sql.syntax.ValueCosts.Cost;
import io.hdstore.adapters.duckdb.sql.syntax.ValueCosts.Named;
import io.hdstore.application.sql.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Proves of a rewritten query that DuckDB can run it in the service's own process: that for one
 * vector of rows it builds few bytes, which its memory limit would not count, and does little work,
 * which an interrupt would not stop. Whatever is not understood here fails the proof. That refuses
 * nothing, as the query then runs in a worker.
 */
public final class Footprint {
  /** Marks a cross join of ours into which no filter can move. DuckDB ignores the member. */
  public static final String KEEPS_PAIRS = "keeps_pairs";

  /** Tables, joins and subqueries. The time to order joins grows faster than their number. */
  private static final int MOST_TABLES = 48;

  private static final int MOST_GROUPING_SETS = 16;

  private final List<Feed> feeds;
  private final Map<String, JsonNode> ctes = new HashMap<>();
  private final ValueCosts costs = new ValueCosts(this::subquery);
  private final JoinWork joins = new JoinWork();
  private long tables;
  private boolean readsStored;
  private boolean repeatsRows;

  /**
   * @param joinedPairs what its joins by keys could try, if a filter above were moved into them
   */
  private record Relation(List<Named> columns, double rows, double joinedPairs) {
    Relation unnamed() {
      return new Relation(
          columns.stream().map(it -> new Named("", it.cost())).toList(), rows, joinedPairs);
    }
  }

  private Footprint(List<Feed> feeds) {
    this.feeds = feeds;
  }

  public static boolean isModest(JsonNode query, List<Feed> feeds) {
    Footprint footprint = new Footprint(feeds);
    try {
      footprint.query(query, List.of());
    } catch (Unproven unproven) {
      return false;
    }
    // One long stored value could be repeated to fill a vector.
    return !(footprint.readsStored && (footprint.repeatsRows || footprint.costs.repeatsRows()))
        && footprint.joins.isBrief(footprint.costs.nodes());
  }

  private Relation query(JsonNode query, List<Named> outer) {
    // Names are not scoped here, so the query must not use one for two things.
    for (JsonNode cte : query.path("cte_map").path("map")) {
      JsonNode known = ctes.putIfAbsent(Nodes.lower(Nodes.text(cte, "key")), cte.path("value"));
      require(known == null || known.equals(cte.path("value")));
    }
    require(samplesLittle(query));
    List<Named> scope = new ArrayList<>(outer);
    Relation result =
        switch (Nodes.text(query, "type")) {
          case "SELECT_NODE" -> select(query, scope);
          case "SET_OPERATION_NODE" -> setOperation(query, scope);
          default -> throw new Unproven();
        };
    for (JsonNode modifier : query.path("modifiers")) {
      JsonNode orders = modifier.path("orders");
      JsonNode first = orders.path(0).path("expression");
      boolean isByAll =
          orders.size() == 1 && Nodes.is(first, "STAR") && Nodes.children(first).isEmpty();
      if (!isByAll) {
        costs.below(modifier, scope, result.rows());
      }
    }
    return result;
  }

  /** A reservoir keeps its rows, and the other methods keep none. */
  private static boolean samplesLittle(JsonNode node) {
    JsonNode sample = node.path("sample");
    return sample.isMissingNode()
        || (Nodes.flag(sample, "is_percentage")
            ? Set.of("System", "Bernoulli").contains(Nodes.text(sample, "method"))
            : sample.path("sample_size").path("value").asDouble(Double.NaN)
                <= ValueCosts.VECTOR_ROWS);
  }

  private Relation setOperation(JsonNode query, List<Named> scope) {
    List<Named> columns = new ArrayList<>();
    double rows = 0;
    double joinedPairs = 0;
    for (JsonNode child : query.path("children")) {
      Relation part = query(child, scope).unnamed();
      columns.addAll(part.columns());
      rows += part.rows();
      joinedPairs += part.joinedPairs();
    }
    scope.addAll(columns);
    return new Relation(columns, rows, joinedPairs);
  }

  private Relation select(JsonNode select, List<Named> scope) {
    Relation from = table(select.path("from_table"), scope);
    scope.addAll(from.columns());
    List<Named> columns = new ArrayList<>();
    for (JsonNode item : select.path("select_list")) {
      if (Nodes.is(item, "STAR")) {
        require(!item.has("columns") && !item.has("replace_list") && !item.has("expr"));
        for (Named column : (item.has("rename_list") ? from.unnamed() : from).columns()) {
          columns.add(new Named(column.name(), costs.count(column.cost())));
        }
      } else {
        Cost cost = costs.expression(item, scope, from.rows());
        Named column =
            new Named(
                Nodes.lower(Nodes.shownName(item)),
                Nodes.is(item, "CONSTANT") ? costs.count(cost) : cost);
        columns.add(column);
        if (item.has("alias")) {
          scope.add(column);
        }
      }
    }
    require(select.path("group_sets").size() <= MOST_GROUPING_SETS);
    costs.below(select.path("group_expressions"), scope, from.rows());
    for (String clause : List.of("where_clause", "having", "qualify")) {
      if (select.has(clause)) {
        costs.expression(select.path(clause), scope, from.rows());
        joins.add(from.joinedPairs());
      }
    }
    double copies =
        Math.max(1, select.path("group_sets").size()) * unnestedRows(select.path("select_list"));
    return new Relation(columns, from.rows() * copies, from.joinedPairs());
  }

  /** Lists that stand side by side are unnested in step. */
  private static double unnestedRows(JsonNode part) {
    double inner = part.valueStream().mapToDouble(Footprint::unnestedRows).max().orElse(1);
    return Nodes.function(part).equals("unnest")
        ? inner * Math.max(1, Nodes.arguments(part).getFirst().path("arguments").size())
        : inner;
  }

  private Relation table(JsonNode table, List<Named> scope) {
    require(++tables <= MOST_TABLES && samplesLittle(table));
    Relation relation =
        switch (Nodes.text(table, "type")) {
          case "EMPTY" -> new Relation(List.of(), 1, 0);
          case "SUBQUERY" -> query(table.path("subquery").path("node"), scope);
          case "BASE_TABLE" -> cte(Nodes.lower(Nodes.text(table, "table_name")), scope);
          case "TABLE_FUNCTION" -> tableFunction(table.path("function"), scope);
          case "JOIN" -> join(table, scope);
          case "EXPRESSION_LIST" -> values(table.path("values"), scope);
          default -> throw new Unproven();
        };
    costs.addTable(Nodes.lower(Tables.label(table)));
    return table.has("column_name_alias") ? relation.unnamed() : relation;
  }

  /** Each use counts in full, as DuckDB may inline it. */
  private Relation cte(String name, List<Named> scope) {
    JsonNode cte = ctes.get(name);
    if (cte == null) {
      throw new Unproven();
    }
    Relation relation = query(cte.path("query_node"), scope);
    return cte.has("aliases") ? relation.unnamed() : relation;
  }

  private Relation values(JsonNode rows, List<Named> scope) {
    Cost widest = ValueCosts.SMALL;
    for (JsonNode row : rows) {
      for (JsonNode value : row) {
        widest = widest.max(costs.expression(value, scope, rows.size()));
      }
    }
    return new Relation(
        Collections.nCopies(rows.path(0).size(), new Named("", widest)), rows.size(), 0);
  }

  private Relation tableFunction(JsonNode call, List<Named> scope) {
    String name = Nodes.function(call);
    List<ObjectNode> arguments = Nodes.arguments(call);
    if (name.equals(Feed.FUNCTION)) {
      return feed(feeds.get(Integer.parseInt(Nodes.literalText(arguments.getFirst()))));
    }
    require(name.equals("range") || name.equals("generate_series"));
    double rows = 1;
    for (JsonNode argument : arguments) {
      costs.expression(argument, scope, 1);
      boolean isKnown = Nodes.literalText(argument).matches("-?\\d+");
      rows += isKnown ? Math.abs(Double.parseDouble(Nodes.literalText(argument))) : Long.MAX_VALUE;
    }
    return new Relation(List.of(new Named("", ValueCosts.SMALL)), rows, 0);
  }

  private Relation feed(Feed feed) {
    List<Named> columns = new ArrayList<>();
    for (ResultColumn column : feed.columns()) {
      boolean isStored = feed.isUnbounded(columns.size());
      readsStored |= isStored;
      Cost cost = isStored ? ValueCosts.STORED : ValueCosts.SMALL;
      columns.add(new Named(Nodes.lower(column.name()), cost));
    }
    return new Relation(columns, Math.max(1, feed.rowBound()), 0);
  }

  private Relation join(JsonNode join, List<Named> outer) {
    repeatsRows = true;
    List<Named> scope = new ArrayList<>(outer);
    Relation left = table(join.path("left"), scope);
    scope.addAll(left.columns());
    Relation right = table(join.path("right"), scope);
    scope.addAll(right.columns());
    if (join.has("condition")) {
      costs.expression(join.path("condition"), scope, left.rows() * right.rows());
    }
    boolean yields = join.has(KEEPS_PAIRS);
    double tried = yields ? 0 : JoinWork.pairs(left.rows(), right.rows());
    // The condition may be moved into a join below, as a filter may.
    double joinedPairs = left.joinedPairs() + right.joinedPairs() + tried;
    require(!Set.of("NATURAL", "NEAREST").contains(Nodes.text(join, "ref_type")));
    joins.add(yields || JoinWork.isByKeys(join) ? 0 : joinedPairs);
    List<Named> columns = new ArrayList<>(scope.subList(outer.size(), scope.size()));
    for (String key : Nodes.strings(join, "using_columns")) {
      Cost either = costs.column(List.of(key), columns);
      columns.add(
          new Named(Nodes.lower(key), costs.count(new Cost(2 * either.nodes(), either.cells()))));
    }
    return new Relation(columns, left.rows() * right.rows(), joinedPairs);
  }

  private Cost subquery(JsonNode subquery, List<Named> scope, double rows) {
    repeatsRows = true;
    Relation inner = query(subquery.path("subquery").path("node"), scope);
    joins.add(inner.joinedPairs() + JoinWork.pairs(rows, inner.rows()));
    Cost tested =
        subquery.has("child")
            ? costs.expression(subquery.path("child"), scope, rows)
            : ValueCosts.SMALL;
    return inner.columns().stream().map(Named::cost).reduce(tested, Cost::max);
  }
}
