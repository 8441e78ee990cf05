package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.schema.Field;
import java.util.HashMap;
import tools.jackson.databind.JsonNode;
import io.hdstore.domain.value.Kind;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;
import io.hdstore.domain.schema.Schema;
import java.util.Set;
import io.hdstore.domain.schema.ValueType;

/**
 * What a query's column names say about their types, without binding it. A name counts only if
 * every field and alias that has it agrees.
 */
final class Vocabulary {
  private static final Set<String> KEEP_TYPE =
      Set.of("min", "max", "first", "last", "any_value", "mode", "least", "greatest", "nullif", "arg_min", "arg_max", "min_by", "max_by", "lag", "lead", "first_value", "last_value");

  private final Map<String, Meaning> meanings = new HashMap<>();

  enum Meaning {
    ADDRESS,
    UNIX_SECONDS,
    TEXT,
    OTHER
  }

  Vocabulary(ObjectNode query, List<Schema> datasets) {
    Nodes.visit(
        query,
        node -> {
          Schema dataset = Tables.dataset(node, datasets);
          if (dataset != null) {
            dataset.fields().forEach(field -> learn(field.name(), meaning(field, dataset)));
          }
        });
    learnAliases(query);
  }

  Meaning meaning(JsonNode expression) {
    List<String> path = Nodes.columnPath(expression);
    String function = Nodes.lower(Nodes.text(expression, "function_name"));
    if (!path.isEmpty()) {
      return meanings.getOrDefault(Nodes.lower(path.getLast()), Meaning.OTHER);
    }
    if (function.equals("network") || Nodes.castType(expression).equals("INET")) {
      return Meaning.ADDRESS;
    }
    if (KEEP_TYPE.contains(function) && expression.has("arguments")) {
      return meaning(Nodes.arguments(expression).getFirst());
    }
    if (Nodes.hasType(expression, "OPERATOR_COALESCE")) {
      return meaning(Nodes.list(expression, "children").getFirst());
    }
    return Nodes.is(expression, "CASE")
        ? meaning(Nodes.child(Nodes.list(expression, "case_checks").getFirst(), "then_expr"))
        : Meaning.OTHER;
  }

  /** Inner queries come first, as the outer ones use their names. */
  private void learnAliases(ObjectNode node) {
    Nodes.children(node).forEach(this::learnAliases);
    Nodes.list(node, "select_list").forEach(item -> learn(Nodes.alias(item), meaning(item)));
  }

  private void learn(String name, Meaning meaning) {
    meanings.merge(Nodes.lower(name), meaning, Vocabulary::agreed);
  }

  /** What is done for Unix seconds chooses by type, so a doubt does no harm there. */
  private static Meaning agreed(Meaning one, Meaning other) {
    if (one == Meaning.UNIX_SECONDS || other == Meaning.UNIX_SECONDS) {
      return Meaning.UNIX_SECONDS;
    }
    return one == other ? one : Meaning.OTHER;
  }

  private static Meaning meaning(Field field, Schema dataset) {
    if (field.type() == ValueType.TIMESTAMP
        || (field.equals(dataset.timeField()) && field.type().isInteger())) {
      return Meaning.UNIX_SECONDS;
    }
    return field.kind() == Kind.ADDRESS
        ? Meaning.ADDRESS
        : field.type() == ValueType.STRING ? Meaning.TEXT : Meaning.OTHER;
  }
}
