package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.sql.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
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

  /** Sizes are in cells of this many bytes, and any value of a fixed size fits one. */
  private static final int CELL_BYTES = 32;

  /** For 2,048 rows, this is 128 MB. */
  private static final long MOST_CELLS = 2048;

  /** The length of stored text is unknown, so this allows a query 16 copies of it. */
  private static final long STORED_CELLS = MOST_CELLS / 16;

  private static final long MOST_NODES = 50_000;

  /** Tables, joins and subqueries. The time to order joins grows faster than their number. */
  private static final int MOST_TABLES = 48;

  /** Pairs of rows, times the nodes that are evaluated for each: about a second. */
  private static final double MOST_STEPS = 2e9;

  private static final int VECTOR_ROWS = 2048;
  private static final int MOST_GROUPING_SETS = 16;

  private static final Pattern PLAIN_TYPE =
      Pattern.compile(
          "U?(TINY|SMALL|BIG|HUGE)?INT(EGER|[248])?|BOOL(EAN)?|FLOAT[48]?|REAL|DOUBLE|DECIMAL"
              + "|NUMERIC|DATE|TIME[A-Z_ ]*|INTERVAL|UUID|INET|VARCHAR|TEXT|BLOB|LIST|HD_LETTER",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern ENDING = Pattern.compile("[_:]\\d+$");
  private static final Cost SMALL = new Cost(1, 1);

  private final List<Feed> feeds;
  private final Map<String, JsonNode> ctes = new HashMap<>();
  private final Set<String> tableNames = new HashSet<>();
  private long cells;
  private long nodes;
  private long tables;
  private double pairs;
  private boolean readsStored;
  private boolean repeatsRows;

  /**
   * @param nodes of an expression, once each name is replaced by what it stands for
   * @param cells of one of its values
   */
  private record Cost(long nodes, long cells) {
    Cost max(Cost other) {
      return new Cost(Math.max(nodes, other.nodes), Math.max(cells, other.cells));
    }
  }

  /** A column whose name is empty may answer to any. */
  private record Named(String name, Cost cost) {}

  /**
   * @param joinedPairs what its joins by keys could try, if a filter above were moved into them
   */
  private record Relation(List<Named> columns, double rows, double joinedPairs) {
    Relation unnamed() {
      return new Relation(
          columns.stream().map(it -> new Named("", it.cost())).toList(), rows, joinedPairs);
    }
  }

  private static final class Unproven extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unproven() {
      super(null, null, false, false);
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
    return !(footprint.readsStored && footprint.repeatsRows)
        && footprint.pairs * footprint.nodes <= MOST_STEPS;
  }

  private Relation query(JsonNode query, List<Named> outer) {
    // Names are not scoped here, so the query must not use one for two things.
    for (JsonNode cte : query.path("cte_map").path("map")) {
      JsonNode known = ctes.putIfAbsent(Nodes.lower(Nodes.text(cte, "key")), cte.path("value"));
      require(known == null || known.equals(cte.path("value")));
    }
    require(!query.has("sample"));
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
        below(modifier, scope, result.rows());
      }
    }
    return result;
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
          columns.add(new Named(column.name(), count(column.cost())));
        }
      } else {
        Cost cost = expression(item, scope, from.rows());
        Named column = new Named(nameOf(item), Nodes.is(item, "CONSTANT") ? count(cost) : cost);
        columns.add(column);
        if (item.has("alias")) {
          scope.add(column);
        }
      }
    }
    require(select.path("group_sets").size() <= MOST_GROUPING_SETS);
    below(select.path("group_expressions"), scope, from.rows());
    for (String clause : List.of("where_clause", "having", "qualify")) {
      if (select.has(clause)) {
        expression(select.path(clause), scope, from.rows());
        pairs += from.joinedPairs();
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

  private static String nameOf(JsonNode item) {
    List<String> path = Nodes.columnPath(item);
    return Nodes.lower(item.has("alias") || path.isEmpty() ? Nodes.alias(item) : path.getLast());
  }

  private Relation table(JsonNode table, List<Named> scope) {
    require(++tables <= MOST_TABLES && !table.has("sample"));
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
    tableNames.add(label(table));
    return table.has("column_name_alias") ? relation.unnamed() : relation;
  }

  private static String label(JsonNode table) {
    return Nodes.lower(Nodes.text(table, table.has("alias") ? "alias" : "table_name"));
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
    Cost widest = SMALL;
    for (JsonNode row : rows) {
      for (JsonNode value : row) {
        widest = widest.max(expression(value, scope, rows.size()));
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
      expression(argument, scope, 1);
      boolean isKnown = Nodes.literalText(argument).matches("-?\\d+");
      rows += isKnown ? Math.abs(Double.parseDouble(Nodes.literalText(argument))) : Long.MAX_VALUE;
    }
    return new Relation(List.of(new Named("", SMALL)), rows, 0);
  }

  private Relation feed(Feed feed) {
    List<Named> columns = new ArrayList<>();
    for (ResultColumn column : feed.columns()) {
      boolean isStored = feed.isUnbounded(columns.size());
      readsStored |= isStored;
      Cost cost = isStored ? new Cost(1, STORED_CELLS) : SMALL;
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
      expression(join.path("condition"), scope, left.rows() * right.rows());
    }
    boolean yields = join.has(KEEPS_PAIRS);
    double tried = yields ? 0 : pairs(left.rows(), right.rows());
    // The condition may be moved into a join below, as a filter may.
    double joinedPairs = left.joinedPairs() + right.joinedPairs() + tried;
    require(!Set.of("NATURAL", "NEAREST").contains(Nodes.text(join, "ref_type")));
    pairs += yields || isByKeys(join) ? 0 : joinedPairs;
    List<Named> columns = new ArrayList<>(scope.subList(outer.size(), scope.size()));
    for (String key : Nodes.strings(join, "using_columns")) {
      Cost either = column(List.of(key), columns);
      columns.add(new Named(Nodes.lower(key), count(new Cost(2 * either.nodes(), either.cells()))));
    }
    return new Relation(columns, left.rows() * right.rows(), joinedPairs);
  }

  /** Such a join gives rows for whatever pairs it tries, and so notices an interrupt. */
  private static boolean isByKeys(JsonNode join) {
    String right = label(join.path("right"));
    Predicate<JsonNode> isKey =
        test -> {
          List<String> one = Nodes.columnPath(test.path("left"));
          List<String> other = Nodes.columnPath(test.path("right"));
          return (Nodes.hasType(test, "COMPARE_EQUAL")
                  || Nodes.hasType(test, "COMPARE_NOT_DISTINCT_FROM"))
              && one.size() == 2
              && other.size() == 2
              && Nodes.sameName(one.getFirst(), right) != Nodes.sameName(other.getFirst(), right);
        };
    return !Nodes.hasType(join.path("right"), "JOIN")
        && (join.has("using_columns")
            || (join.has("condition")
                && Nodes.conjuncts(join.get("condition")).stream().allMatch(isKey)));
  }

  /** A join may try one vector against the whole other side before it notices an interrupt. */
  private static double pairs(double rows, double otherRows) {
    return Math.min(VECTOR_ROWS, Math.min(rows, otherRows)) * Math.max(rows, otherRows);
  }

  /**
   * @param rows how many it is evaluated for
   */
  private Cost expression(JsonNode node, List<Named> scope, double rows) {
    String kind = Nodes.text(node, "class");
    if (kind.equals("CONSTANT") || kind.equals("PARAMETER")) {
      // It fills no vector until something copies it.
      require(++nodes <= MOST_NODES);
      return new Cost(1, 1 + Nodes.literalText(node).length() / CELL_BYTES);
    }
    return count(
        switch (kind) {
          case "COLUMN_REF" -> column(Nodes.columnPath(node), scope);
          case "POSITIONAL_REFERENCE" -> scope.stream().map(Named::cost).reduce(SMALL, Cost::max);
          case "FUNCTION", "WINDOW" -> call(node, scope, rows);
          case "COMPARISON", "CONJUNCTION" -> new Cost(below(node, scope, rows).nodes(), 1);
          case "BETWEEN" -> new Cost(2 * below(node, scope, rows).nodes(), 1);
          case "CASE" -> below(node, scope, rows);
          case "OPERATOR" -> operator(node, scope, rows);
          case "CAST" -> cast(node, scope, rows);
          case "SUBQUERY" -> subquery(node, scope, rows);
          default -> throw new Unproven();
        });
  }

  /** The sum of the nearest expressions in a part of the tree. */
  private Cost below(JsonNode part, List<Named> scope, double rows) {
    long allNodes = 1;
    long allCells = 0;
    for (JsonNode member : part) {
      if (member.isContainer()) {
        Cost cost =
            member.has("class") ? expression(member, scope, rows) : below(member, scope, rows);
        allNodes += cost.nodes();
        allCells += cost.cells();
      }
    }
    return new Cost(allNodes, allCells);
  }

  /** DuckDB tells repeated names apart by endings, and reads a table's name as its whole row. */
  private Cost column(List<String> path, List<Named> scope) {
    String last = Nodes.lower(path.getLast());
    require(!tableNames.contains(last) && !last.startsWith("unnamed_subquery"));
    Cost cost = SMALL;
    for (Named column : scope) {
      String name = column.name();
      if (last.startsWith(name)
          && (name.isEmpty()
              || last.length() == name.length()
              || ENDING.matcher(last).find(name.length()))) {
        cost = cost.max(column.cost());
      }
    }
    return cost;
  }

  private Cost call(JsonNode call, List<Named> scope, double rows) {
    Growth growth = Growth.of(call);
    if (growth == null) {
      throw new Unproven();
    }
    repeatsRows |= growth == Growth.ROWS || (Nodes.is(call, "WINDOW") && growth.factor > 0);
    Cost arguments = below(call, scope, rows);
    if (growth == Growth.HOLISTIC) {
      require(rows / VECTOR_ROWS <= MOST_CELLS);
      count(new Cost(0, (long) (arguments.cells() * rows / VECTOR_ROWS)));
    }
    long result =
        switch (growth) {
          case STORED -> STORED_CELLS;
          case ESTIMATES -> expression(Nodes.arguments(call).getLast(), scope, rows).cells();
          default -> Math.max(1, growth.factor * arguments.cells());
        };
    return new Cost(arguments.nodes() * (growth == Growth.TWICE ? 2 : 1), result);
  }

  private Cost operator(JsonNode operator, List<Named> scope, double rows) {
    Cost operands = below(operator, scope, rows);
    return switch (Nodes.text(operator, "type")) {
      case "OPERATOR_NOT", "OPERATOR_IS_NULL", "OPERATOR_IS_NOT_NULL", "GROUPING_FUNCTION" ->
          new Cost(operands.nodes(), 1);
      case "COMPARE_IN", "COMPARE_NOT_IN" -> {
        // Unless the list is of constants, it becomes one comparison for each member.
        long members =
            operator.path("children").valueStream().filter(it -> !isConstant(it)).count();
        yield new Cost(operands.nodes() * (members > 1 ? operator.path("children").size() : 1), 1);
      }
      case "OPERATOR_COALESCE" -> operands;
      case "ARRAY_CONSTRUCTOR" -> new Cost(operands.nodes(), 1 + 2 * operands.cells());
      default -> throw new Unproven();
    };
  }

  private static boolean isConstant(JsonNode node) {
    return Nodes.is(Nodes.is(node, "CAST") ? node.path("child") : node, "CONSTANT");
  }

  private Cost cast(JsonNode cast, List<Named> scope, double rows) {
    require(
        !Nodes.contains(
            cast.path("type_expr"),
            it ->
                it.has("collation")
                    || (it.has("type_name")
                        && !PLAIN_TYPE.matcher(Nodes.text(it, "type_name")).matches())));
    Cost value = expression(cast.path("child"), scope, rows);
    // Each comma of a text can become an element of 16 bytes.
    boolean splits =
        Nodes.castType(cast).equals("LIST")
            && !Nodes.function(cast.path("child")).equals("list_value")
            && Growth.of(cast.path("child")) != Growth.ESTIMATES;
    return new Cost(value.nodes() + 1, value.cells() * (splits ? 16 : 1));
  }

  private Cost subquery(JsonNode subquery, List<Named> scope, double rows) {
    repeatsRows = true;
    Relation inner = query(subquery.path("subquery").path("node"), scope);
    pairs += inner.joinedPairs() + pairs(rows, inner.rows());
    Cost tested = subquery.has("child") ? expression(subquery.path("child"), scope, rows) : SMALL;
    return inner.columns().stream().map(Named::cost).reduce(tested, Cost::max);
  }

  private Cost count(Cost cost) {
    cells += cost.cells();
    nodes += cost.nodes();
    require(cells <= MOST_CELLS && nodes <= MOST_NODES);
    return cost;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new Unproven();
    }
  }
}
