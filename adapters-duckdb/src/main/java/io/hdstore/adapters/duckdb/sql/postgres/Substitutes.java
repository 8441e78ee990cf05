package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** PostgreSQL's functions and operators that DuckDB can do in other words. */
record Substitutes(Snippets snippets, boolean readsOnlyCatalog) {
  /** DuckDB has none of these, so every statement may use them. */
  private static final Map<String, String> ADDED =
      Map.of(
          "array_upper/2", "nullif(len($1), 0)::INTEGER",
          "array_lower/2", "sign(nullif(len($1), 0))::INTEGER",
          "_pg_expandarray/1", "unnest(list_transform($1, lambda x, n: {'x': x, 'n': n}))",
          "to_timestamp/2", "strptime($1, $2)::TIMESTAMPTZ",
          "to_date/2", "strptime($1, $2)::DATE",
          "<<=/2", "in_network($1, $2)",
          ">>=/2", "in_network($2, $1)");

  /** These mean something else in DuckDB. */
  private static final Map<String, String> CHANGED =
      Map.of(
          "//2", "$1 // $2",
          "~/2", "regexp_matches($1, $2)",
          "!~/2", "NOT regexp_matches($1, $2)",
          "~*/2", "regexp_matches($1, $2, 'i')",
          "~~/2", "$1 LIKE $2 ESCAPE '\\'",
          "!~~/2", "$1 NOT LIKE $2 ESCAPE '\\'",
          "~~*/2", "$1 ILIKE $2 ESCAPE '\\'",
          "!~~*/2", "$1 NOT ILIKE $2 ESCAPE '\\'",
          "array_length/2", "nullif(array_length($1, $2), 0)::INTEGER",
          "cardinality/1", "len($1)::INTEGER");

  private static final Map<String, String> RENAMED =
      Map.of("json_build_object", "json_object", "json_build_array", "json_array", "btrim", "trim");

  private static final Set<String> NAMES =
      Stream.concat(
              ADDED.keySet().stream().map(key -> key.replaceAll("/.$", "")),
              Stream.concat(RENAMED.keySet().stream(), Stream.of(Sources.KEYWORDS, Sources.SPLIT)))
          .collect(Collectors.toUnmodifiableSet());

  static boolean has(String function) {
    return NAMES.contains(function);
  }

  void apply(ObjectNode call) {
    String name = Nodes.function(call);
    List<ObjectNode> arguments = new ArrayList<>(Nodes.arguments(call));
    String key = name + "/" + arguments.size();
    String text = ADDED.getOrDefault(key, readsOnlyCatalog ? CHANGED.get(key) : null);
    if (readsOnlyCatalog
        && name.equals("||")
        && arguments.stream().anyMatch(Casts::isArrayColumn)) {
      text = "list_concat($1, $2)";
    }
    if (RENAMED.containsKey(name)) {
      call.put("function_name", RENAMED.get(name)).remove("qualified_name");
    } else if (text != null) {
      switch (name) {
        case "to_timestamp", "to_date" -> arguments.set(1, timeFormat(name, arguments.get(1)));
        case "<<=" -> arguments.set(1, network(arguments.get(1)));
        case ">>=" -> arguments.set(0, network(arguments.get(0)));
        case "array_upper", "array_lower" -> checkFirstDimension(name, arguments.get(1));
        default -> {}
      }
      int length = name.equals("array_upper") ? writtenLength(arguments.getFirst()) : 0;
      Build.replace(
          call, length > 0 ? Build.integer(length) : snippets.expression(text, arguments));
    }
  }

  /** That of a list of literals, which bounds a series over it. It is 0 for any other node. */
  private static int writtenLength(ObjectNode list) {
    return Nodes.function(list).equals("list_value")
            && Nodes.arguments(list).stream().allMatch(it -> Nodes.is(it, "CONSTANT"))
        ? Nodes.arguments(list).size()
        : 0;
  }

  private static ObjectNode timeFormat(String function, ObjectNode format) {
    ObjectNode literal = Casts.withoutTextCast(format);
    if (Nodes.literalKind(literal).equals("STRING")) {
      return Build.string(TimeFormats.translate(Nodes.literalText(literal)));
    }
    if (Selects.readsRows(format) || Nodes.is(literal, "FUNCTION") || Nodes.is(literal, "CASE")) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT, "The format of " + function + " must be a literal");
    }
    return format;
  }

  /** A network is text here, as an address has no prefix length. */
  private static ObjectNode network(ObjectNode operand) {
    boolean cast = Set.of("INET", "CIDR").contains(Nodes.castType(operand));
    return Build.cast(cast ? Nodes.child(operand, "child") : operand, SqlType.Name.TEXT);
  }

  private static void checkFirstDimension(String function, ObjectNode dimension) {
    if (!Nodes.literalText(dimension).equals("1")) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT, "The dimension of " + function + " must be 1");
    }
  }
}
