package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Follows columns through a query's tables, subqueries and CTEs to find what each expression means,
 * and has the {@link Dialect} rewrite it. In doubt the answer is unknown, and nothing changes.
 */
public final class Inference {
  /** Each level of {@code SELECT *, *} doubles them. */
  private static final int MAX_COLUMNS = 100_000;

  private final List<Schema> datasets;
  private final Set<String> notices = new LinkedHashSet<>();

  /** Whether a dataset with an enumeration has been seen. Until then, no origin matters. */
  private boolean enumerated;

  private Inference(List<Schema> datasets) {
    this.datasets = datasets;
  }

  /** Returns the notices that the query calls for. */
  public static Set<String> rewrite(ObjectNode query, List<Schema> datasets) {
    Inference inference = new Inference(datasets);
    inference.query(query, null);
    return inference.notices;
  }

  private Heading query(JsonNode query, @Nullable Names outer) {
    Names names = new Names(outer);
    for (ObjectNode entry : Nodes.list(query.path("cte_map"), "map")) {
      JsonNode cte = entry.path("value");
      Heading heading = query(cte.path("query_node"), names);
      names.addCte(Nodes.text(entry, "key"), heading.renamed(Nodes.strings(cte, "aliases")));
    }
    if (Nodes.hasType(query, "SELECT_NODE")) {
      return select(query, names);
    }
    if (Nodes.hasType(query, "RECURSIVE_CTE_NODE")) {
      Heading start = query(query.path("left"), names);
      names.addCte(Nodes.text(query, "cte_name"), start.renamed(Nodes.strings(query, "aliases")));
      query(query.path("right"), names);
      return start;
    }
    List<Heading> parts =
        Nodes.list(query, "children").stream().map(part -> query(part, names)).toList();
    return Nodes.text(query, "setop_type").equals("UNION_BY_NAME")
        ? Heading.UNKNOWN
        : parts.stream().reduce(Heading::unitedWith).orElse(Heading.UNKNOWN);
  }

  private Heading select(JsonNode select, Names names) {
    addTables(select.path("from_table"), (ObjectNode) select, names);
    GroupByAll.markAliases(select, names);
    List<Heading.Entry> columns = new ArrayList<>();
    boolean complete = true;
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      Meaning meaning = expression(item, names);
      List<String> path = Nodes.columnPath(item);
      if (Nodes.is(item, "STAR")) {
        Heading star = star(item, names);
        columns.addAll(star.columns());
        complete &= star.complete();
        if (columns.size() > MAX_COLUMNS) {
          throw new HdException(
              ErrorCode.LIMIT_EXCEEDED, "A * gives a query more than " + MAX_COLUMNS + " columns");
        }
      } else if (Selects.expands(item)) {
        complete = false;
      } else {
        String name = Nodes.shownName(item);
        Names.Origin origin = enumerated ? names.origin(path) : null;
        Field field = origin == null ? null : origin.field();
        columns.add(new Heading.Entry(name, meaning, field));
        names.addAlias(name, meaning, field);
      }
    }
    for (String clause :
        List.of("where_clause", "group_expressions", "having", "qualify", "modifiers")) {
      names.letAliasesCompete(
          !clause.equals("where_clause") && !clause.equals("group_expressions"));
      parts(select.path(clause), names);
    }
    return new Heading(columns, complete);
  }

  private static Heading star(ObjectNode star, Names names) {
    Heading all = names.star(Nodes.text(star, "relation_name"));
    if (Selects.isPlainStar(star, Nodes.text(star, "relation_name"))) {
      return all;
    }
    if (!star.has("exclude_list") || star.has("replace_list") || star.has("rename_list")) {
      return Heading.UNKNOWN;
    }
    List<String> excluded = Nodes.strings(star, "exclude_list");
    return new Heading(
        all.columns().stream()
            .filter(it -> excluded.stream().noneMatch(name -> Nodes.sameName(name, it.name())))
            .toList(),
        false);
  }

  private void addTables(JsonNode table, @Nullable ObjectNode select, Names names) {
    switch (Nodes.text(table, "type")) {
      case "EMPTY" -> {}
      case "JOIN" -> {
        addTables(table.path("left"), select, names);
        addTables(table.path("right"), select, names);
        parts(table.path("condition"), names);
      }
      default ->
          names.addTable(
              Tables.label(table),
              table(table, select, names).renamed(Nodes.strings(table, "column_name_alias")));
    }
  }

  private Heading table(JsonNode table, @Nullable ObjectNode select, Names names) {
    if (Tables.isNamed(table)) {
      Heading cte = Tables.schema(table).isEmpty() ? names.cte(Tables.name(table)) : null;
      Schema dataset = Tables.dataset(table, datasets);
      if (cte != null || dataset == null) {
        return cte != null ? cte : Heading.UNKNOWN;
      }
      Heading heading = Heading.of(dataset);
      if (Enumerations.occurIn(dataset)) {
        enumerated = true;
        if (select != null) {
          names.addPlace(heading, new Names.Place((ObjectNode) table, select));
        }
      }
      return heading;
    }
    if (Nodes.hasType(table, "SUBQUERY")) {
      return query(table.path("subquery").path("node"), names);
    }
    if (Nodes.hasType(table, "EXPRESSION_LIST")) {
      return values(table.path("values"), names);
    }
    if (Nodes.hasType(table, "TABLE_FUNCTION")) {
      return tableFunction(table, names);
    }
    if (Nodes.hasType(table, "PIVOT")) {
      Names source = new Names(names);
      addTables(table.path("source"), null, source);
      parts(table.path("aggregates"), source);
    } else {
      Nodes.children(table).forEach(part -> parts(part, names));
    }
    return Heading.UNKNOWN;
  }

  private Heading values(JsonNode rows, Names names) {
    List<List<Meaning>> columns = new ArrayList<>();
    for (JsonNode row : rows) {
      List<Meaning> meanings = meanings(Nodes.children(row), names);
      for (int i = 0; i < meanings.size(); i++) {
        if (i == columns.size()) {
          columns.add(new ArrayList<>());
        }
        columns.get(i).add(meanings.get(i));
      }
    }
    return Heading.unnamed(columns.stream().map(Meaning::common).toList());
  }

  /** Only a column of numbers that the query names is followed. */
  private Heading tableFunction(JsonNode table, Names names) {
    List<Meaning> arguments = meanings(Nodes.arguments(table.path("function")), names);
    boolean numbers =
        switch (Nodes.function(table.path("function"))) {
          case "range", "generate_series" -> arguments.stream().allMatch(Meaning::isNumber);
          case "unnest" -> arguments.equals(List.of(Meaning.NUMBER_LIST));
          default -> false;
        };
    return numbers
            && table.has("column_name_alias")
            && !Nodes.text(table, "with_ordinality").equals("WITH_ORDINALITY")
        ? Heading.unnamed(List.of(Meaning.NUMBER))
        : Heading.UNKNOWN;
  }

  /** Visits the expressions and queries in any part of a tree. */
  private void parts(JsonNode node, Names names) {
    if (node.has("class")) {
      expression((ObjectNode) node, names);
    } else if (Nodes.isQuery(node)) {
      query(node, names);
    } else {
      Nodes.children(node).forEach(child -> parts(child, names));
    }
  }

  private Meaning expression(ObjectNode node, Names names) {
    return switch (Nodes.text(node, "class")) {
      case "CONSTANT", "TYPE" -> Meaning.ofLiteral(node);
      case "COLUMN_REF" -> names.meaning(Nodes.columnPath(node));
      case "COMPARISON" -> comparison(node, members(node, "left", "right"), names);
      case "BETWEEN" -> comparison(node, members(node, "input", "lower", "upper"), names);
      case "OPERATOR" -> operator(node, names);
      case "FUNCTION", "WINDOW" -> call(node, names);
      case "CAST" -> {
        Meaning operand = expression(Nodes.child(node, "child"), names);
        Meaning result = Meaning.ofCast(node, operand);
        Dialect.cast(node, operand);
        if (enumerated && result.isNumber()) {
          new Enumerations(names).toNumber(Nodes.child(node, "child"));
        }
        yield result;
      }
      case "CASE" -> {
        List<ObjectNode> results = new ArrayList<>(members(node, "else_expr"));
        for (ObjectNode check : Nodes.list(node, "case_checks")) {
          expression(Nodes.child(check, "when_expr"), names);
          results.add(Nodes.child(check, "then_expr"));
        }
        yield mixed(results, meanings(results, names), names);
      }
      case "SUBQUERY" -> {
        Heading rows = query(node.path("subquery").path("node"), names);
        if (node.has("child")) {
          Meaning operand = expression(Nodes.child(node, "child"), names);
          if (enumerated) {
            new Enumerations(names).membership(node, operand, rows);
          }
          Dialect.membership(node, operand, rows.first());
        }
        yield Nodes.text(node, "subquery_type").equals("SCALAR") ? rows.first() : Meaning.OTHER;
      }
      case "LAMBDA" -> {
        Names inside = new Names(names);
        for (ObjectNode parameter : Nodes.all(Nodes.child(node, "lhs"))) {
          inside.addAlias(Nodes.bareName(parameter), Meaning.UNKNOWN, null);
        }
        parts(node.path("expr"), inside);
        yield Meaning.UNKNOWN;
      }
      default -> {
        Nodes.children(node).forEach(child -> parts(child, names));
        yield Nodes.is(node, "CONJUNCTION") ? Meaning.OTHER : Meaning.UNKNOWN;
      }
    };
  }

  /** Values that are brought to one type. */
  private Meaning mixed(List<ObjectNode> values, List<Meaning> meanings, Names names) {
    Meaning common = Meaning.common(meanings);
    if (enumerated && common.isNumber()) {
      values.forEach(new Enumerations(names)::toNumber);
    }
    return common;
  }

  private Meaning comparison(ObjectNode node, List<ObjectNode> operands, Names names) {
    int width = operands.getFirst().path("arguments").size();
    if (operands.stream()
        .allMatch(
            each -> Nodes.function(each).equals("row") && each.path("arguments").size() == width)) {
      // DuckDB would turn the members into text where their types differ, and find none equal.
      List<List<ObjectNode>> rows = operands.stream().map(Nodes::arguments).toList();
      IntStream.range(0, width)
          .forEach(i -> comparison(node, rows.stream().map(row -> row.get(i)).toList(), names));
      return Meaning.OTHER;
    }
    List<Meaning> meanings = meanings(operands, names);
    if (enumerated) {
      new Enumerations(names).comparison(node, operands, meanings, notices);
    }
    Dialect.comparison(node, operands, meanings, names.hasJoin());
    return Meaning.OTHER;
  }

  private Meaning operator(ObjectNode node, Names names) {
    List<ObjectNode> operands = Nodes.list(node, "children");
    if (Nodes.hasType(node, "COMPARE_IN") || Nodes.hasType(node, "COMPARE_NOT_IN")) {
      return comparison(node, operands, names);
    }
    List<Meaning> meanings = meanings(operands, names);
    return switch (Nodes.text(node, "type")) {
      case "OPERATOR_COALESCE" -> mixed(operands, meanings, names);
      case "ARRAY_CONSTRUCTOR" -> Meaning.ofList(meanings);
      default -> Meaning.UNKNOWN;
    };
  }

  private Meaning call(ObjectNode node, Names names) {
    boolean competed = names.letAliasesCompete(false);
    names.letAliasesCompete(competed && !Selects.isCommonAggregate(node));
    List<Meaning> arguments = meanings(Nodes.arguments(node), names);
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      if (!member.getKey().equals("arguments") && member.getValue().isContainer()) {
        parts(member.getValue(), names);
      }
    }
    if (enumerated) {
      new Enumerations(names).call(node, arguments);
    }
    names.letAliasesCompete(competed);
    Dialect.call(node, arguments);
    return node.has("schema")
        ? Meaning.UNKNOWN
        : Meaning.ofCall(Nodes.lower(Nodes.text(node, "function_name")), arguments);
  }

  private List<Meaning> meanings(List<ObjectNode> expressions, Names names) {
    List<Meaning> meanings = new ArrayList<>(expressions.size());
    expressions.forEach(each -> meanings.add(expression(each, names)));
    return meanings;
  }

  private static List<ObjectNode> members(JsonNode node, String... members) {
    return Stream.of(members).map(member -> Nodes.child(node, member)).toList();
  }
}
