package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.SqlText;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import java.util.Objects;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites what stands in a FROM clause. */
record Sources(Snippets snippets, Survey survey) {
  static final String KEYWORDS = "pg_get_keywords";
  static final String SPLIT = "string_to_array";

  /** Under this schema the planner finds the text of a catalog table. */
  static final String FEEDS = "__catalog";

  void apply(ObjectNode source) {
    CatalogTable table = survey.table(source);
    if (table != null) {
      turnIntoSubquery(source, Tables.label(source), typed(table));
    } else if (Nodes.hasType(source, "TABLE_FUNCTION")) {
      ObjectNode call = Nodes.child(source, "function");
      String name = Nodes.function(call);
      String label = source.has("alias") ? Nodes.alias(source) : name;
      if (name.equals(KEYWORDS)) {
        turnIntoSubquery(
            source, label, typed(Objects.requireNonNull(CatalogTable.named("", "pg_keywords"))));
      } else if (name.equals(SPLIT)) {
        turnIntoSubquery(source, label, Build.select(call.put("alias", label)));
      }
    }
  }

  private ObjectNode typed(CatalogTable table) {
    String columns =
        table.columns().stream()
            .map(
                column ->
                    "CAST(t.\"%s\" AS %s) AS \"%s\""
                        .formatted(column.name(), type(column), column.name()))
            .collect(Collectors.joining(", "));
    return snippets.query(
        "SELECT %s FROM %s.\"%s.%s\" t".formatted(columns, FEEDS, table.schema(), table.name()));
  }

  private static String type(Attribute column) {
    String element =
        switch (column.type()) {
          case OID, REGPROC -> Routine.OID;
          case CHAR -> SqlText.LETTER_TYPE;
          default -> SqlText.type(column.type().sqlType());
        };
    return column.isArray() ? element + "[]" : element;
  }

  private static void turnIntoSubquery(ObjectNode source, String label, ObjectNode query) {
    source.retain("sample", "column_name_alias");
    source.put("alias", label).setAll(Build.subquery(query));
  }
}
