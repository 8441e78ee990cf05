package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.interchange.postgres.PgType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One walk over a query that turns what it takes from PostgreSQL into DuckDB's own SQL. */
final class Rewriting {
  private static final Set<String> SCHEMAS =
      Set.of(CatalogTable.PG_CATALOG, CatalogTable.INFORMATION_SCHEMA);
  private static final Set<String> TAKE_TEXT =
      Set.of("||", "concat", "concat_ws", "format", "quote_literal");
  private static final Set<String> BYTE_ORDER = Set.of("default", "c", "posix");

  private final Survey survey;
  private final Calls calls;
  private final Sources sources;
  private final Substitutes substitutes;
  private final Map<String, Reference> aliases = new HashMap<>();

  Rewriting(Snippets snippets, Survey survey, Calls calls) {
    this.survey = survey;
    this.calls = calls;
    this.sources = new Sources(snippets, survey);
    this.substitutes = new Substitutes(snippets, survey.readsOnlyCatalog());
  }

  void apply(ObjectNode query) {
    List<ObjectNode> results = resultsOf(query);
    results.stream().filter(item -> !Nodes.is(item, "COLUMN_REF")).forEach(this::show);
    for (ObjectNode select : Nodes.all(query)) {
      Nodes.list(select, "select_list").forEach(this::noteAlias);
    }
    results.forEach(this::show);
    walk(query);
  }

  private void walk(ObjectNode node) {
    dropSchema(node);
    if (Casts.isToText(node)) {
      show(Nodes.child(node, "child"));
    } else if (TAKE_TEXT.contains(Nodes.function(node))) {
      Nodes.arguments(node).forEach(this::show);
    }
    Nodes.children(node).forEach(this::walk);
    rewrite(node);
  }

  private void rewrite(ObjectNode node) {
    String routine = survey.routine(node);
    if (!routine.isEmpty()) {
      Build.replace(node, calls.of(routine, Nodes.arguments(node)));
      return;
    }
    switch (Nodes.text(node, "class")) {
      case "FUNCTION" -> {
        if (survey.readsOnlyCatalog() && Nodes.function(node).equals("format")) {
          Build.replace(node, calls.of("format", Routines.FORMAT, Nodes.arguments(node)));
        } else {
          substitutes.apply(node);
        }
      }
      case "CAST" -> cast(node);
      case "SUBQUERY" -> Casts.readAnyOfText(node);
      case "TYPE" -> Casts.renameType(node);
      case "COLLATE" -> {
        if (BYTE_ORDER.contains(
            Nodes.lower(Nodes.text(node, "collation")).replace("pg_catalog.", ""))) {
          Build.replace(node, Nodes.child(node, "child"));
        }
      }
      case "COMPARISON" -> {
        if (survey.readsOnlyCatalog() && Casts.isArrayColumn(node.path("left"))) {
          Casts.readArray(Nodes.child(node, "right"));
        }
      }
      case "" -> sources.apply(node);
      default -> {}
    }
  }

  private void cast(ObjectNode cast) {
    String type = Nodes.lower(Nodes.castType(cast));
    if (Reference.named(type) != null) {
      Build.replace(cast, calls.of(type, List.of(Nodes.child(cast, "child"))));
    } else if (type.equals("list")) {
      Casts.readArray(Nodes.child(cast, "child"));
    }
  }

  /** Has a value that is a {@link Reference} written as its name. */
  private void show(ObjectNode node) {
    Reference type = referenceType(node);
    if (type != null) {
      Build.wrap(node, value -> Build.call(type.typeName() + "out", value));
    }
  }

  /** Follows a reference out of the subquery that makes it. */
  private void noteAlias(ObjectNode item) {
    Reference type = referenceType(item);
    String alias = Nodes.lower(Nodes.alias(item));
    if (type != null && CatalogTable.column(alias) == null) {
      aliases.put(alias, type);
    }
  }

  private @Nullable Reference referenceType(ObjectNode node) {
    if (Nodes.is(node, "COLUMN_REF") && survey.readsOnlyCatalog()) {
      Attribute column = CatalogTable.column(Casts.columnName(node));
      return column != null && column.type() == PgType.REGPROC
          ? Reference.REGPROC
          : aliases.get(Casts.columnName(node));
    }
    return Reference.named(
        Nodes.lower(Nodes.castType(node)) + Nodes.function(node).replaceFirst("^to_", ""));
  }

  private static List<ObjectNode> resultsOf(ObjectNode query) {
    List<ObjectNode> results = new ArrayList<>(Nodes.list(query, "select_list"));
    Nodes.list(query, "children").forEach(part -> results.addAll(resultsOf(part)));
    return results;
  }

  /** DuckDB has schemas of these names too, whose contents are not PostgreSQL's. */
  private static void dropSchema(ObjectNode node) {
    if (node.has("class") && SCHEMAS.contains(Nodes.lower(Nodes.text(node, "schema")))) {
      node.remove(List.of("schema", "qualified_name"));
    }
    List<String> path = Nodes.columnPath(node);
    if (path.size() > 2 && SCHEMAS.contains(Nodes.lower(path.getFirst()))) {
      node.withArrayProperty("column_names").remove(0);
    }
  }
}
