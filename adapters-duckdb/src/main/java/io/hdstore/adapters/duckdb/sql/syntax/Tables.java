package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the references of a FROM clause. */
public final class Tables {
  /** The schema that holds the datasets. */
  public static final String SCHEMA = "public";

  public static final String CATALOG = "hd";

  private Tables() {}

  public static boolean isNamed(JsonNode table) {
    return Nodes.hasType(table, "BASE_TABLE");
  }

  public static String name(JsonNode table) {
    return Nodes.text(table, "table_name");
  }

  /** What stands before the name, in lower case, without our catalog. */
  public static String schema(JsonNode table) {
    List<String> path = Nodes.strings(table.path("qualified_name"), "path");
    int from = path.size() > 1 && path.getFirst().equalsIgnoreCase(CATALOG) ? 1 : 0;
    String schema = path.size() < 2 ? "" : String.join(".", path.subList(from, path.size() - 1));
    return schema.isEmpty() && from == 1 ? SCHEMA : Nodes.lower(schema);
  }

  /** The name by which columns refer to it. */
  public static String label(JsonNode table) {
    return Nodes.alias(table).isEmpty() ? name(table) : Nodes.alias(table);
  }

  /** The same, with the name that DuckDB gives to a subquery that has none. */
  public static String labelOrDefault(JsonNode table) {
    return label(table).isEmpty() ? "unnamed_subquery" : label(table);
  }

  /** Whether its rows and column names are those of what it refers to. */
  public static boolean isUnchanged(JsonNode table) {
    return !table.has("sample") && !table.has("column_name_alias");
  }

  /**
   * The dataset with this ID, or else the only one with this readable name. Whether a CTE hides it
   * is for the caller to know.
   */
  public static @Nullable Schema dataset(JsonNode table, List<Schema> datasets) {
    String schema = isNamed(table) ? schema(table) : "none";
    if (schema.isEmpty() || schema.equals(SCHEMA) || schema.equals("main")) {
      for (Schema dataset : datasets) {
        if (Nodes.sameName(dataset.id(), name(table))) {
          return dataset;
        }
      }
      List<Schema> called =
          datasets.stream().filter(it -> Nodes.sameName(it.name(), name(table))).toList();
      return called.size() == 1 ? called.getFirst() : null;
    }
    return null;
  }

  /** The dataset that a function's argument names. */
  public static Schema require(String name, List<Schema> datasets) {
    Schema dataset = dataset(named(name), datasets);
    if (dataset == null) {
      throw unknown(name);
    }
    return dataset;
  }

  public static HdException unknown(String name) {
    return new HdException(
        ErrorCode.UNKNOWN_DATASET, "There is no dataset \"" + name + "\". SHOW TABLES lists them");
  }

  /** A reference to a CTE or a dataset. */
  public static ObjectNode named(String name) {
    ObjectNode table = Build.object().put("type", "BASE_TABLE").put("table_name", name);
    table.putObject("qualified_name").putArray("path").add(name);
    return table;
  }

  /** A reference to the dataset that no CTE can hide. */
  public static ObjectNode referenceTo(Schema dataset, String alias) {
    ObjectNode table = Build.object().put("type", "BASE_TABLE").put("alias", alias);
    table.put("schema_name", SCHEMA).put("table_name", dataset.id());
    table.putObject("qualified_name").putArray("path").add(SCHEMA).add(dataset.id());
    return table;
  }
}
