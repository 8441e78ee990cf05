package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.CodeColumns;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a part of a query might read of a source, to judge by its names. */
final class Reading {
  private final Source source;
  private final Set<String> names = new HashSet<>();

  private Reading(Source source) {
    this.source = source;
  }

  static Reading ofExpression(JsonNode expression, Source source) {
    Reading reading = new Reading(source);
    reading.collect(expression, source.scope(), null, false);
    return reading;
  }

  /** By the query's own clauses. */
  static Reading ofSelect(ObjectNode select, Source source) {
    Reading reading = new Reading(source);
    for (Map.Entry<String, JsonNode> clause : select.properties()) {
      boolean isUnion = clause.getKey().equals("from_table") && source.isUnion();
      if (!isUnion && !clause.getKey().equals("cte_map") && !clause.getKey().equals("modifiers")) {
        reading.collect(clause.getValue(), source.scope(), null, false);
      }
    }
    for (ObjectNode modifier : Nodes.list(select, "modifiers")) {
      for (ObjectNode part : Nodes.children(modifier)) {
        if (!Selects.isAll(part.path("expression"))) {
          reading.collect(part, source.scope(), null, false);
        }
      }
    }
    return reading;
  }

  /** Then it might also read a column that we add to the table. */
  boolean meansEveryColumn() {
    return names.contains("*")
        || (names.contains(Nodes.lower(source.label())) && source.named(source.label()) == null);
  }

  /** In the schema's order. */
  List<Field> fields() {
    boolean all = meansEveryColumn();
    List<Field> fields = new ArrayList<>();
    for (Field field : source.dataset().shownFields()) {
      if (all || names.contains(Nodes.lower(field.name()))) {
        fields.add(field);
      }
    }
    for (Field codes : CodeColumns.of(source.table(), source.dataset())) {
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
  private void collect(JsonNode node, Scope visible, @Nullable Source inner, boolean nested) {
    if (Nodes.isQuery(node)) {
      Scope inside = visible.inside((ObjectNode) node);
      Source own =
          node.get("from_table") instanceof ObjectNode from
              ? Source.of(from, inside, source.planning())
              : null;
      for (Map.Entry<String, JsonNode> clause : node.properties()) {
        boolean seesOwn = own != null && !clause.getKey().equals("cte_map");
        collect(clause.getValue(), inside, seesOwn ? own : inner, true);
      }
      return;
    }
    if (node.isObject() && (inner == null || inner.field(node) == null)) {
      addOwnNames(node, nested);
    }
    for (JsonNode member : node) {
      if (member.isContainer()) {
        collect(member, visible, inner, nested);
      }
    }
  }

  private void addOwnNames(JsonNode node, boolean nested) {
    List<String> path = Nodes.columnPath(node);
    if (node.has("schema")) {
      // In bytes.abs() the column stands where a schema would.
      path = Nodes.strings(node.path("qualified_name"), "path");
    }
    for (int i = 0; i < path.size(); i++) {
      boolean qualifies =
          i + 1 < path.size()
              && Nodes.sameName(path.get(i), source.label())
              && source.named(path.get(i + 1)) != null;
      if (!qualifies) {
        names.add(Nodes.lower(path.get(i)));
      }
    }
    Nodes.strings(node, "using_columns").forEach(name -> names.add(Nodes.lower(name)));
    Nodes.strings(node, "exclude_list").forEach(name -> names.add(Nodes.lower(name)));
    boolean star = Nodes.is(node, "STAR");
    String relation = Nodes.text(node, "relation_name");
    if (star && !relation.isEmpty()) {
      names.add(Nodes.sameName(relation, source.label()) ? "*" : Nodes.lower(relation));
    } else if (!nested
        && (star
            || Nodes.is(node, "POSITIONAL_REFERENCE")
            || Nodes.text(node, "ref_type").equals("NATURAL"))) {
      names.add("*");
    }
  }
}
