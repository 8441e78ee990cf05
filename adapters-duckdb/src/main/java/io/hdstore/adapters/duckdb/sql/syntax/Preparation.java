package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What is done to a query's tree before anything else, while it is still as the user wrote it. */
public final class Preparation {
  private static final Map<String, SqlType.Name> CLOCK_WORDS =
      Map.of(
          "current_timestamp", SqlType.Name.TIMESTAMPTZ,
          "localtimestamp", SqlType.Name.TIMESTAMP,
          "current_date", SqlType.Name.DATE);
  private static final Map<String, SqlType.Name> CLOCK_FUNCTIONS =
      Map.of(
          "now", SqlType.Name.TIMESTAMPTZ,
          "get_current_timestamp", SqlType.Name.TIMESTAMPTZ,
          "transaction_timestamp", SqlType.Name.TIMESTAMPTZ,
          "current_localtimestamp", SqlType.Name.TIMESTAMP,
          "current_date", SqlType.Name.DATE,
          "today", SqlType.Name.DATE);
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*");

  private final Syntax syntax;
  private final Instant now;
  private final List<Schema> datasets;
  private final Set<String> notices = new LinkedHashSet<>();

  private Preparation(Syntax syntax, SqlEngine.Request request) {
    this.syntax = syntax;
    this.now = request.now();
    this.datasets = request.datasets();
  }

  /** Names every column and stops the clock. Returns the notices that the query calls for. */
  public static List<String> apply(ObjectNode query, Syntax syntax, SqlEngine.Request request) {
    Preparation preparation = new Preparation(syntax, request);
    Nodes.visit(query, preparation::prepare);
    return List.copyOf(preparation.notices);
  }

  private void prepare(ObjectNode node) {
    if (Nodes.hasType(node, "SELECT_NODE")) {
      Nodes.list(node, "select_list").forEach(this::name);
      noticeFractionalKeys(node);
    } else if (Nodes.is(node, "COLUMN_REF")) {
      dropQualifier(node, Tables.CATALOG, 3);
      dropQualifier(node, Tables.SCHEMA, 2);
      stopClock(node, clockWord(node));
    } else if (Approximations.isCall(node)) {
      Approximations.unchain(node);
    } else if (Nodes.function(node).equals("ago") && Nodes.arguments(node).size() == 1) {
      ObjectNode interval = Build.cast(Nodes.arguments(node).getFirst(), SqlType.Name.INTERVAL);
      Build.replace(node, Build.call("-", Build.call("now"), interval).put("is_operator", true));
    } else if (node.path("arguments").isEmpty()) {
      stopClock(node, CLOCK_FUNCTIONS.get(Nodes.function(node)));
    }
  }

  private static void dropQualifier(ObjectNode column, String qualifier, int partsAfterIt) {
    JsonNode path = column.path("column_names");
    if (path.size() > partsAfterIt && path.path(0).stringValue().equalsIgnoreCase(qualifier)) {
      column.withArrayProperty("column_names").remove(0);
    }
  }

  /** DuckDB names a column after its expression, which we are about to rewrite. */
  private void name(ObjectNode item) {
    if (!Nodes.alias(item).isEmpty()) {
      return;
    }
    if (clockWord(item) != null) {
      item.put("alias", Nodes.bareName(item));
    } else if (!Nodes.is(item, "COLUMN_REF")
        && !Nodes.is(item, "POSITIONAL_REFERENCE")
        && !Selects.expands(item)) {
      item.put("alias", syntax.text(item));
    }
  }

  private SqlType.@Nullable Name clockWord(ObjectNode node) {
    String name = Nodes.bareName(node);
    SqlType.Name type = CLOCK_WORDS.get(Nodes.lower(name));
    return type == null || datasets.stream().anyMatch(dataset -> dataset.field(name).isPresent())
        ? null
        : type;
  }

  /** The scans and DuckDB must agree on the time, so both get it as a literal. */
  private void stopClock(ObjectNode node, SqlType.@Nullable Name type) {
    if (type != null) {
      ObjectNode text = Build.string(now.truncatedTo(ChronoUnit.MICROS).toString());
      ObjectNode instant = Build.cast(text, SqlType.Name.TIMESTAMPTZ);
      Build.replace(node, type == SqlType.Name.TIMESTAMPTZ ? instant : Build.cast(instant, type));
    }
  }

  private void noticeFractionalKeys(ObjectNode select) {
    List<ObjectNode> items = Nodes.list(select, "select_list");
    List<ObjectNode> keys = new ArrayList<>();
    if (Selects.groupsByAll(select)) {
      items.stream()
          .filter(item -> !Nodes.contains(item, Selects::isCommonAggregate))
          .forEach(keys::add);
    }
    for (ObjectNode key : Nodes.list(select, "group_expressions")) {
      int item = Selects.itemNamedBy(key, items);
      keys.add(item < 0 ? key : items.get(item));
    }
    if (keys.stream().anyMatch(Preparation::divides)) {
      notices.add(
          "A grouping key divides with /, which keeps the fraction. For whole buckets use //");
    }
  }

  private static boolean divides(ObjectNode key) {
    String function = Nodes.function(key);
    return function.equals("/")
        || ((ARITHMETIC.contains(function) || function.equals("to_timestamp"))
            && Nodes.arguments(key).stream().anyMatch(Preparation::divides));
  }
}
