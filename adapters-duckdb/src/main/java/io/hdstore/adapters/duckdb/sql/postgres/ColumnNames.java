package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.application.sql.Lexer;
import io.hdstore.application.sql.Token;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Names result columns as PostgreSQL does, since its clients read them by name. */
final class ColumnNames {
  private static final String NONE = "?column?";

  private ColumnNames() {}

  static void give(ObjectNode query, Survey survey, String text) {
    Set<String> quoted = survey.readsOnlyCatalog() ? quotedNames(text) : Set.of();
    for (ObjectNode select : Nodes.all(query)) {
      for (ObjectNode item : Nodes.list(select, "select_list")) {
        boolean wanted = survey.readsOnlyCatalog() || !survey.routine(item).isEmpty();
        if (wanted && !item.has("alias") && !Selects.expands(item)) {
          item.put("alias", of(item));
        }
        if (survey.readsOnlyCatalog() && item.has("alias") && !quoted.contains(Nodes.alias(item))) {
          item.put("alias", Nodes.lower(Nodes.alias(item)));
        }
      }
    }
  }

  /** The tree does not say which names were quoted, and only those keep their capitals. */
  private static Set<String> quotedNames(String text) {
    Lexer lexer = new Lexer(text);
    Set<String> names = new HashSet<>();
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      if (token.type() == Token.Type.QUOTED_NAME) {
        names.add(token.value());
      }
    }
    return names;
  }

  private static String of(JsonNode item) {
    if (item.has("alias")) {
      return Nodes.alias(item);
    }
    return switch (Nodes.text(item, "class")) {
      case "COLUMN_REF" -> Nodes.columnPath(item).getLast();
      case "FUNCTION", "WINDOW" ->
          Nodes.flag(item, "is_operator")
              ? NONE
              : Nodes.lower(Nodes.text(item, "function_name")).replace("count_star", "count");
      case "CAST" -> {
        JsonNode operand = item;
        while (Nodes.is(operand, "CAST")) {
          operand = operand.path("child");
        }
        String inner = of(operand);
        yield inner.equals(NONE) || inner.equals("case")
            ? Nodes.lower(Nodes.castType(item))
            : inner;
      }
      case "CASE" -> {
        String otherwise = of(item.path("else_expr"));
        yield otherwise.equals(NONE) ? "case" : otherwise;
      }
      case "COLLATE" -> of(item.path("child"));
      case "SUBQUERY" ->
          switch (Nodes.text(item, "subquery_type")) {
            case "SCALAR" -> of(item.path("subquery").path("node").path("select_list").path(0));
            case "EXISTS" -> "exists";
            default -> NONE;
          };
      case "OPERATOR" ->
          switch (Nodes.text(item, "type")) {
            case "OPERATOR_COALESCE" -> "coalesce";
            case "ARRAY_CONSTRUCTOR" -> "array";
            case "ARRAY_EXTRACT" -> of(item.path("children").path(0));
            default -> NONE;
          };
      default -> NONE;
    };
  }
}
