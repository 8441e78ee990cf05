package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The datasets of a join, each with the conditions whose failing rows could not change the answer.
 */
final class JoinSides {
  private final Scope scope;
  private final Planning planning;
  private final List<Side> sides = new ArrayList<>();
  private final Set<String> mergedNames = new HashSet<>();
  private boolean natural;

  /** A condition, and the tables that its names can reach. */
  record Condition(ObjectNode syntax, List<ObjectNode> tables) {}

  record Side(Source source, List<Condition> conditions) {}

  JoinSides(ObjectNode select, Scope scope, Planning planning) {
    this.scope = scope;
    this.planning = planning;
    ObjectNode from = Nodes.child(select, "from_table");
    distribute(from, conditions(Nodes.conjuncts(select.get("where_clause")), visibleTables(from)));
  }

  List<Side> sides() {
    return sides;
  }

  /** Hands each condition down to the tables whose rows it may remove. */
  private void distribute(ObjectNode table, List<Condition> above) {
    if (!Nodes.hasType(table, "JOIN")) {
      Source source = Source.of(table, scope, planning);
      if (source != null) {
        sides.add(new Side(source, above));
      }
      return;
    }
    ObjectNode left = Nodes.child(table, "left");
    ObjectNode right = Nodes.child(table, "right");
    String form = Nodes.text(table, "ref_type");
    natural |= form.equals("NATURAL");
    Nodes.strings(table, "using_columns").forEach(name -> mergedNames.add(Nodes.lower(name)));
    boolean plain =
        Set.of("REGULAR", "CROSS", "NATURAL").contains(form) && Tables.isUnchanged(table);
    List<Condition> on = ownConditions(table, left, right);
    List<Condition> both = Stream.concat(above.stream(), on.stream()).toList();
    List<List<Condition>> shares =
        switch (plain ? Nodes.text(table, "join_type") : "") {
          case "INNER" -> List.of(both, both);
          case "LEFT", "ANTI" -> List.of(above, on);
          case "RIGHT" -> List.of(on, above);
          case "SEMI" -> List.of(both, on);
          default -> List.of(List.of(), List.of());
        };
    distribute(left, shares.getFirst());
    distribute(right, shares.getLast());
  }

  private static List<Condition> ownConditions(ObjectNode join, ObjectNode left, ObjectNode right) {
    List<ObjectNode> syntax = new ArrayList<>(Nodes.conjuncts(join.get("condition")));
    if (!Tables.label(left).isEmpty() && !Tables.label(right).isEmpty()) {
      for (String name : Nodes.strings(join, "using_columns")) {
        syntax.add(
            Build.comparison(
                "COMPARE_EQUAL",
                Build.column(Tables.label(left), name),
                Build.column(Tables.label(right), name)));
      }
    }
    return conditions(
        syntax,
        Stream.concat(visibleTables(left).stream(), visibleTables(right).stream()).toList());
  }

  private static List<Condition> conditions(List<ObjectNode> syntax, List<ObjectNode> tables) {
    return syntax.stream().map(each -> new Condition(each, tables)).toList();
  }

  private static List<ObjectNode> visibleTables(ObjectNode table) {
    if (!Nodes.hasType(table, "JOIN")) {
      return List.of(table);
    }
    List<ObjectNode> tables = new ArrayList<>(visibleTables(Nodes.child(table, "left")));
    if (!Set.of("SEMI", "ANTI").contains(Nodes.text(table, "join_type"))) {
      tables.addAll(visibleTables(Nodes.child(table, "right")));
    }
    return tables;
  }

  Translator translator(Source source) {
    return source.translator(
        column -> isMerged(column) ? null : source.field(column), Subqueries.Policy.REPEAT);
  }

  /** A column of USING or of a natural join belongs to neither side alone. */
  boolean isMerged(JsonNode column) {
    String name = Nodes.bareName(column);
    return !name.isEmpty() && (natural || mergedNames.contains(Nodes.lower(name)));
  }
}
