package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.CodeColumns;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Merges a subquery or CTE that only filters a dataset and names its columns into the SELECT that
 * reads it, so that the conditions and aggregates of both reach the scan.
 */
final class Views {
  private static final int MAX_COLUMN_CHARACTERS = 4000;

  /** Each becomes a copy of its column's expression. */
  private static final int MAX_REFERENCES = 2000;

  private static final int MAX_DEPTH = 8;
  private static final Set<String> OPAQUE =
      Set.of("SUBQUERY", "LAMBDA", "POSITIONAL_REFERENCE", "STAR");

  private final Planning planning;
  private int depth;

  /** A view's columns and conditions, in which every name is a field under the reader's label. */
  private record View(
      Source source, Map<String, ObjectNode> columns, List<ObjectNode> conditions) {}

  Views(Planning planning) {
    this.planning = planning;
  }

  void merge(ObjectNode select, Scope scope) {
    View view = view(Nodes.child(select, "from_table"), scope);
    if (view == null
        || Nodes.all(select).stream().filter(it -> Nodes.is(it, "COLUMN_REF")).count()
            > MAX_REFERENCES) {
      return;
    }
    ObjectNode merged = Selects.copy(select);
    List<ObjectNode> conditions = new ArrayList<>();
    Nodes.conjuncts(select.get("where_clause")).forEach(it -> conditions.add(it.deepCopy()));
    if (substituteAll(merged, conditions, view)) {
      conditions.addAll(0, view.conditions());
      Build.setWhere(merged, conditions);
      merged.set("from_table", view.source().table());
      select.removeAll().setAll(merged);
    }
  }

  private @Nullable View view(ObjectNode from, Scope scope) {
    Scope.Definition definition = scope.definition(from);
    if (definition == null || !Selects.onlyFilters(definition.query()) || ++depth > MAX_DEPTH) {
      return null;
    }
    ObjectNode inner = definition.query().deepCopy();
    merge(inner, definition.scope());
    Source source = Source.of(Nodes.child(inner, "from_table"), definition.scope(), planning);
    return source == null ? null : relabel(inner, source, Tables.labelOrDefault(from));
  }

  private @Nullable View relabel(ObjectNode inner, Source source, String label) {
    Map<String, ObjectNode> columns = new LinkedHashMap<>();
    for (ObjectNode item : source.namedItems(inner)) {
      // A constant in GROUP BY or ORDER BY would turn into a position.
      boolean usable =
          Selects.readsRows(item)
              && qualify(item, source, label)
              && item.toString().length() <= MAX_COLUMN_CHARACTERS;
      if (!usable || columns.put(Nodes.lower(Nodes.alias(item)), item) != null) {
        return null;
      }
    }
    List<ObjectNode> conditions = Nodes.conjuncts(inner.get("where_clause"));
    ObjectNode table = Tables.referenceTo(source.dataset(), label);
    CodeColumns.copy(source.table(), table);
    return conditions.stream().allMatch(condition -> qualify(condition, source, label))
        ? new View(
            new Source(table, source.dataset(), List.of(), label, Scope.EMPTY, planning),
            columns,
            conditions)
        : null;
  }

  /** Returns whether the expression is a pure function of the source's fields. */
  private boolean qualify(ObjectNode expression, Source source, String label) {
    if (Nodes.contains(
            expression,
            node -> isOpaque(node) || (Nodes.is(node, "COLUMN_REF") && source.field(node) == null))
        || !planning.tools().functions().isPure(expression)) {
      return false;
    }
    Nodes.visit(
        expression,
        node -> {
          Field field = source.field(node);
          if (field != null) {
            Build.replace(node, Build.column(label, field.name()));
          }
        });
    return true;
  }

  static boolean isOpaque(JsonNode node) {
    return OPAQUE.contains(Nodes.text(node, "class")) || node.has("schema");
  }

  private static boolean substituteAll(ObjectNode select, List<ObjectNode> conditions, View view) {
    List<ObjectNode> written =
        Nodes.list(select, "select_list").stream().map(ObjectNode::deepCopy).toList();
    List<ObjectNode> expressions = new ArrayList<>(conditions);
    List<ObjectNode> items = new ArrayList<>();
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      if (Selects.isPlainStar(item, view.source().label())) {
        view.columns().values().forEach(column -> items.add(column.deepCopy()));
        continue;
      }
      ObjectNode column = column(item, view);
      if (column != null && !item.has("alias")) {
        item.put("alias", Nodes.alias(column));
      }
      items.add(item);
      expressions.add(item);
    }
    select.putArray("select_list").addAll(items);
    for (String clause : List.of("group_expressions", "having", "qualify")) {
      JsonNode part = select.path(clause);
      expressions.addAll(part instanceof ObjectNode one ? List.of(one) : Nodes.children(part));
    }
    for (ObjectNode modifier : Nodes.list(select, "modifiers")) {
      for (ObjectNode part : Nodes.children(modifier)) {
        JsonNode sorted = part.path("expression");
        if (!Selects.isAll(sorted) && Selects.itemNamedBy(sorted, items) < 0) {
          expressions.add(part);
        }
      }
    }
    return expressions.stream().allMatch(expression -> substitute(expression, written, view));
  }

  private static boolean substitute(ObjectNode node, List<ObjectNode> items, View view) {
    if (!Nodes.is(node, "COLUMN_REF")) {
      return !isOpaque(node)
          && Nodes.children(node).stream().allMatch(child -> substitute(child, items, view));
    }
    ObjectNode column = column(node, view);
    if (column == null) {
      // An alias or an outer column, which no field that the view hides may capture.
      return Reading.ofExpression(node, view.source()).fields().isEmpty()
          && !view.columns().containsKey(Nodes.lower(Nodes.columnPath(node).getFirst()));
    }
    int item = Selects.itemNamedBy(node, items);
    boolean mayMeanAlias = item >= 0 && !column.equals(column(items.get(item), view));
    Field field = view.source().field(node);
    if (field != null && field.equals(view.source().field(column))) {
      // Whether the alias wins depends on the grouping keys, which another name for it could join.
      return !mayMeanAlias
          || view.columns().values().stream()
                  .filter(it -> Reading.ofExpression(it, view.source()).fields().contains(field))
                  .count()
              == 1;
    }
    Build.replace(node, Build.unnamed(column.deepCopy()));
    return !mayMeanAlias;
  }

  private static @Nullable ObjectNode column(JsonNode reference, View view) {
    String name = Nodes.nameUnder(reference, view.source().label());
    return name.isEmpty() ? null : view.columns().get(Nodes.lower(name));
  }
}
