package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.CodeColumns;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A dataset or a UNION ALL of some in a FROM clause, and the names by which the query reaches its
 * fields.
 *
 * @param table the reference in the tree
 * @param dataset for a union, a schema of its columns
 * @param branches those of a union, and otherwise none
 * @param label the table's name in the query
 */
record Source(
    ObjectNode table,
    Schema dataset,
    List<Branch> branches,
    String label,
    Scope scope,
    Planning planning) {

  /** Null for any other table, and for a dataset that is sampled or whose columns are renamed. */
  static @Nullable Source of(ObjectNode table, Scope scope, Planning planning) {
    Schema dataset = scope.dataset(table, planning.request().datasets());
    return dataset == null || !Tables.isUnchanged(table)
        ? null
        : new Source(table, dataset, List.of(), Tables.label(table), scope, planning);
  }

  static List<ScanColumn> columns(List<Field> fields) {
    return fields.stream().map(ScanColumn::of).toList();
  }

  /** The field that a column reference names. A field comes before an alias or an outer column. */
  @Nullable Field field(JsonNode reference) {
    List<String> path = Nodes.columnPath(reference);
    boolean ours = path.size() == 1 || (path.size() == 2 && Nodes.sameName(path.getFirst(), label));
    return ours ? named(path.getLast()) : null;
  }

  Translator translator(Subqueries.Policy policy) {
    return translator(this::field, policy);
  }

  Translator translator(Function<JsonNode, @Nullable Field> fields, Subqueries.Policy policy) {
    return new Translator(fields, new Subqueries(planning, scope, policy));
  }

  /** The select list with its stars written out, and an alias on each field. It is used up. */
  List<ObjectNode> namedItems(ObjectNode select) {
    List<ObjectNode> items = new ArrayList<>();
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      if (Selects.isPlainStar(item, label)) {
        dataset.shownFields().forEach(field -> items.add(Build.column(field.name())));
      } else {
        items.add(item);
      }
    }
    for (ObjectNode item : items) {
      Field field = field(item);
      if (field != null && !item.has("alias")) {
        item.put("alias", field.name());
      }
    }
    return items;
  }

  /** Every field that the query's own clauses might read, in the schema's order. */
  List<Field> fieldsOfSelect(ObjectNode select) {
    return fieldsAmong(namesIn(select));
  }

  /** Whether the query might also read a column that we add to the table. */
  boolean hasEveryColumnRead(ObjectNode select) {
    return meansEveryColumn(namesIn(select));
  }

  private Set<String> namesIn(ObjectNode select) {
    Set<String> names = new HashSet<>();
    for (Map.Entry<String, JsonNode> clause : select.properties()) {
      boolean isUnion = clause.getKey().equals("from_table") && !branches.isEmpty();
      if (!isUnion && !clause.getKey().equals("cte_map") && !clause.getKey().equals("modifiers")) {
        collect(clause.getValue(), scope, null, false, names);
      }
    }
    for (ObjectNode modifier : Nodes.list(select, "modifiers")) {
      for (ObjectNode part : Nodes.children(modifier)) {
        if (!Selects.isAll(part.path("expression"))) {
          collect(part, scope, null, false, names);
        }
      }
    }
    return names;
  }

  /** Whether grouping by the field, only to spare DuckDB rows, would cost more than it saves. */
  boolean hasManyStrings(Field field, Filter filter) {
    if (branches.isEmpty()) {
      return planning.hasManyStrings(dataset, field, filter.expression());
    }
    return branches.stream()
        .anyMatch(
            branch ->
                branch.columns().get(field.id()) instanceof Expression.FieldValue(Field own)
                    && planning.hasManyStrings(
                        branch.dataset(), own, branch.condition(filter.expression())));
  }

  /** Every field that the expression might read. */
  List<Field> fieldsIn(JsonNode expression) {
    Set<String> names = new HashSet<>();
    collect(expression, scope, null, false, names);
    return fieldsAmong(names);
  }

  private boolean meansEveryColumn(Set<String> names) {
    return names.contains("*") || (names.contains(Nodes.lower(label)) && named(label) == null);
  }

  private List<Field> fieldsAmong(Set<String> names) {
    boolean all = meansEveryColumn(names);
    List<Field> fields = new ArrayList<>();
    for (Field field : dataset.shownFields()) {
      if (all || names.contains(Nodes.lower(field.name()))) {
        fields.add(field);
      }
    }
    for (Field codes : CodeColumns.of(this.table, dataset)) {
      if (names.contains(Nodes.lower(codes.name()))) {
        fields.add(codes);
      }
    }
    return fields;
  }

  /**
   * @param inner the dataset of the nearest subquery, whose fields hide ours
   * @param nested whether a bare {@code *} belongs to a subquery
   */
  private void collect(
      JsonNode node, Scope visible, @Nullable Source inner, boolean nested, Set<String> names) {
    if (Nodes.isQuery(node)) {
      Scope inside = visible.inside((ObjectNode) node);
      Source own =
          node.get("from_table") instanceof ObjectNode from ? of(from, inside, planning) : null;
      for (Map.Entry<String, JsonNode> clause : node.properties()) {
        boolean seesOwn = own != null && !clause.getKey().equals("cte_map");
        collect(clause.getValue(), inside, seesOwn ? own : inner, true, names);
      }
      return;
    }
    if (node.isObject() && (inner == null || inner.field(node) == null)) {
      addOwnNames(node, nested, names);
    }
    for (JsonNode member : node) {
      if (member.isContainer()) {
        collect(member, visible, inner, nested, names);
      }
    }
  }

  private void addOwnNames(JsonNode node, boolean nested, Set<String> names) {
    List<String> path = Nodes.columnPath(node);
    if (node.has("schema")) {
      // In bytes.abs() the column stands where a schema would.
      path = Nodes.strings(node.path("qualified_name"), "path");
    }
    for (int i = 0; i < path.size(); i++) {
      boolean qualifies =
          i + 1 < path.size()
              && Nodes.sameName(path.get(i), label)
              && named(path.get(i + 1)) != null;
      if (!qualifies) {
        names.add(Nodes.lower(path.get(i)));
      }
    }
    Nodes.strings(node, "using_columns").forEach(name -> names.add(Nodes.lower(name)));
    Nodes.strings(node, "exclude_list").forEach(name -> names.add(Nodes.lower(name)));
    boolean star = Nodes.is(node, "STAR");
    String relation = Nodes.text(node, "relation_name");
    if (star && !relation.isEmpty()) {
      names.add(Nodes.sameName(relation, label) ? "*" : Nodes.lower(relation));
    } else if (!nested
        && (star
            || Nodes.is(node, "POSITIONAL_REFERENCE")
            || Nodes.text(node, "ref_type").equals("NATURAL"))) {
      names.add("*");
    }
  }

  private @Nullable Field named(String name) {
    for (Field field : dataset.shownFields()) {
      if (Nodes.sameName(field.name(), name)) {
        return field;
      }
    }
    return CodeColumns.named(name, dataset);
  }
}
