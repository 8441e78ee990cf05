package io.hdstore.adapters.duckdb.sql.syntax;

import static io.hdstore.adapters.duckdb.sql.syntax.Unproven.require;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Adds up the sizes of the values that a query builds for one row, and the nodes that build them.
 */
final class ValueCosts {
  static final int VECTOR_ROWS = 2048;
  static final Cost SMALL = new Cost(1, 1);

  /** Sizes are in cells of this many bytes, and any value of a fixed size fits one. */
  private static final int CELL_BYTES = 32;

  /** For 2,048 rows, this is 128 MB. */
  private static final long MOST_CELLS = 2048;

  /** The length of stored text is unknown, so this allows a query 16 copies of it. */
  private static final long STORED_CELLS = MOST_CELLS / 16;

  private static final long MOST_NODES = 50_000;

  private static final Pattern PLAIN_TYPE =
      Pattern.compile(
          "U?(TINY|SMALL|BIG|HUGE)?INT(EGER|[248])?|BOOL(EAN)?|FLOAT[48]?|REAL|DOUBLE|DECIMAL"
              + "|NUMERIC|DATE|TIME[A-Z_ ]*|INTERVAL|UUID|INET|VARCHAR|TEXT|BLOB|LIST|HD_LETTER",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern ENDING = Pattern.compile("[_:]\\d+$");

  static final Cost STORED = new Cost(1, STORED_CELLS);

  private final SubqueryCosts subqueries;
  private final Set<String> tableNames = new HashSet<>();
  private long cells;
  private long nodes;
  private boolean repeatsRows;

  /**
   * @param nodes of an expression, once each name is replaced by what it stands for
   * @param cells of one of its values
   */
  record Cost(long nodes, long cells) {
    Cost max(Cost other) {
      return new Cost(Math.max(nodes, other.nodes), Math.max(cells, other.cells));
    }
  }

  /** A column whose name is empty may answer to any. */
  record Named(String name, Cost cost) {}

  interface SubqueryCosts {
    Cost cost(JsonNode subquery, List<Named> scope, double rows);
  }

  ValueCosts(SubqueryCosts subqueries) {
    this.subqueries = subqueries;
  }

  long nodes() {
    return nodes;
  }

  /** Whether some function gives one row's value to other rows too. */
  boolean repeatsRows() {
    return repeatsRows;
  }

  void addTable(String name) {
    tableNames.add(name);
  }

  Cost count(Cost cost) {
    cells += cost.cells();
    nodes += cost.nodes();
    require(cells <= MOST_CELLS && nodes <= MOST_NODES);
    return cost;
  }

  /**
   * @param rows how many it is evaluated for
   */
  Cost expression(JsonNode node, List<Named> scope, double rows) {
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
          case "SUBQUERY" -> subqueries.cost(node, scope, rows);
          default -> throw new Unproven();
        });
  }

  /** The sum of the nearest expressions in a part of the tree. */
  Cost below(JsonNode part, List<Named> scope, double rows) {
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
  Cost column(List<String> path, List<Named> scope) {
    String last = Nodes.lower(path.getLast());
    boolean isOfTable = path.size() == 2 && tableNames.contains(Nodes.lower(path.getFirst()));
    require(isOfTable || (!tableNames.contains(last) && !last.startsWith("unnamed_subquery")));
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
      case "OPERATOR_COALESCE", "ARRAY_EXTRACT" -> operands;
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
}
