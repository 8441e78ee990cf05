package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.FlowFunctions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.domain.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a query, as it was written, takes from PostgreSQL and what from datasets. */
final class Survey {
  private static final Set<String> SESSION_WORDS =
      Set.of(
          "current_user",
          "current_role",
          "session_user",
          "user",
          "current_catalog",
          "current_schema");
  private static final Set<String> DATASET_SCHEMAS = Set.of("", Tables.SCHEMA);

  private final List<Schema> datasets;
  private final Set<String> ctes = new HashSet<>();
  private final Set<String> columnNames = new HashSet<>();
  private final boolean readsOnlyCatalog;

  Survey(ObjectNode query, List<Schema> datasets) {
    this.datasets = datasets;
    List<ObjectNode> nodes = Nodes.all(query);
    boolean readsDatasets = false;
    for (ObjectNode node : nodes) {
      Nodes.list(node.path("cte_map"), "map")
          .forEach(cte -> ctes.add(Nodes.lower(Nodes.text(cte, "key"))));
      noteNames(node);
      readsDatasets |= FlowFunctions.readsTable(node);
      Schema dataset = Tables.dataset(node, datasets);
      if (dataset != null) {
        readsDatasets = true;
        dataset.shownFields().forEach(field -> columnNames.add(Nodes.lower(field.name())));
      }
    }
    readsOnlyCatalog = !readsDatasets && nodes.stream().anyMatch(this::asksCatalog);
  }

  /** A quick test, which is all that most queries pay. */
  static boolean mayConcern(JsonNode node) {
    return switch (Nodes.text(node, "class")) {
      case "FUNCTION", "WINDOW" -> {
        String name = Nodes.lower(Nodes.text(node, "function_name"));
        yield node.has("schema") || Routines.named(name) != null || Substitutes.has(name);
      }
      case "COLUMN_REF" -> SESSION_WORDS.contains(Nodes.lower(Nodes.bareName(node)));
      case "TYPE" ->
          node.has("schema") || Casts.concerns(Nodes.lower(Nodes.text(node, "type_name")));
      case "COLLATE" -> true;
      case "SUBQUERY" -> Selects.arrayOfAny(node) != null;
      case "" ->
          Tables.isNamed(node)
              && (!DATASET_SCHEMAS.contains(Nodes.text(node, "schema_name"))
                  || Tables.name(node).regionMatches(true, 0, "pg_", 0, 3));
      default -> false;
    };
  }

  /** Whether it asks about the server and reads no dataset, which gives it PostgreSQL's meaning. */
  boolean readsOnlyCatalog() {
    return readsOnlyCatalog;
  }

  /** The catalog table that a reference names, unless a dataset or a CTE has that name. */
  @Nullable CatalogTable table(JsonNode node) {
    if (!Tables.isNamed(node) || Tables.dataset(node, datasets) != null) {
      return null;
    }
    String name = Nodes.lower(Tables.name(node));
    String schema = Tables.schema(node);
    return schema.isEmpty() && ctes.contains(name) ? null : CatalogTable.named(schema, name);
  }

  /** The routine that a node calls, or that a word such as {@code current_user} stands for. */
  String routine(JsonNode node) {
    String word = Nodes.lower(Nodes.bareName(node));
    if (SESSION_WORDS.contains(word) && !columnNames.contains(word)) {
      return word;
    }
    String name = Nodes.lower(Nodes.text(node, "function_name"));
    return Routines.named(name) == null ? "" : name;
  }

  private boolean asksCatalog(ObjectNode node) {
    String type = Nodes.lower(Nodes.castType(node));
    return table(node) != null
        || !routine(node).isEmpty()
        || Nodes.function(node).equals(Sources.KEYWORDS)
        || type.equals("oid")
        || Reference.named(type) != null;
  }

  /** Whatever could name a column, as a PIVOT's values and a struct's keys do. */
  private void noteNames(ObjectNode node) {
    if (Nodes.hasType(node, "PIVOT")) {
      Nodes.visit(node, part -> columnNames.add(Nodes.lower(Nodes.literalText(part))));
    }
    columnNames.add(Nodes.lower(Nodes.text(node, "name")));
    if (Nodes.is(node, "LAMBDA")) {
      Nodes.all(Nodes.child(node, "lhs"))
          .forEach(name -> columnNames.add(Nodes.lower(Nodes.bareName(name))));
    }
    if (node.has("class") && !Nodes.sameName(Nodes.alias(node), Nodes.bareName(node))) {
      columnNames.add(Nodes.lower(Nodes.alias(node)));
    }
    Stream.of("column_name_alias", "aliases")
        .flatMap(member -> Nodes.strings(node, member).stream())
        .forEach(name -> columnNames.add(Nodes.lower(name)));
  }
}
