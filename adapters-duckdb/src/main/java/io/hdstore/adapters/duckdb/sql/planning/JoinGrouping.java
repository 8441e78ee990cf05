package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Aggregates one side of a join before it is joined. Rows that agree on every field that is read
 * outside the aggregates meet the same partners and land in the same groups, so one row of partial
 * results can stand for them all.
 */
final class JoinGrouping {
  /** More or wider keys are nearly unique, and grouping by them would save nothing. */
  private static final int MAX_KEY_BYTES = 20;

  private static final List<String> CLAUSES =
      List.of("select_list", "group_expressions", "having", "modifiers");

  private JoinGrouping() {}

  /** Null unless every aggregate reads only this side, and no join pads this side with nulls. */
  static @Nullable Draft of(
      ObjectNode original, Source source, Filter filter, Translator translator) {
    Functions functions = source.planning().tools().functions();
    if (original.has("qualify")
        || !keepsWholeRows(Nodes.child(original, "from_table"), source.table(), functions)
        || !functions.isPure(original.path("where_clause"))) {
      return null;
    }
    List<ObjectNode> conditions = new ArrayList<>(Nodes.conjuncts(original.get("where_clause")));
    conditions.removeIf(each -> filter.pushed().stream().anyMatch(it -> it.syntax().equals(each)));

    ObjectNode outside = Selects.copy(original);
    Build.setWhere(outside, conditions);
    List<ObjectNode> calls = aggregatesOf(outside, functions);
    calls.forEach(call -> Build.replace(call, Build.nullLiteral()));
    List<Field> keys = Reading.ofSelect(outside, source).fields();
    if (calls.isEmpty()
        || Reading.ofSelect(outside, source).meansEveryColumn()
        || !makeFewGroups(keys)
        || keys.stream().anyMatch(key -> source.hasManyStrings(key, filter))) {
      return null;
    }

    GroupColumns columns = new GroupColumns(source);
    keys.forEach(key -> columns.addKey(Term.of(key), Build.column(key.name())));
    ObjectNode select = Selects.copy(original);
    for (ObjectNode call : aggregatesOf(select, functions)) {
      ObjectNode merged = columns.measure(call, translator, true);
      if (merged == null) {
        return null;
      }
      Build.replace(call, merged);
    }
    // A field that only the scan reads keeps its name, so that DuckDB still finds it ambiguous.
    for (Field field : Reading.ofSelect(original, source).fields()) {
      if (!keys.contains(field)) {
        columns.addPlaceholder(field.name());
        if (isNamedBare(field, original)) {
          ObjectNode isNull = Build.operator("OPERATOR_IS_NULL", Build.column(field.name()));
          conditions.add(Build.operator("OPERATOR_NOT", isNull));
        }
      }
    }
    Build.setWhere(select, conditions);
    return columns.draft(select, Draft.Rest.MERGES);
  }

  private static boolean makeFewGroups(List<Field> keys) {
    return !keys.isEmpty()
        && keys.stream().noneMatch(key -> key.kind() == Kind.REAL)
        && keys.stream().mapToInt(key -> key.width()).sum() <= MAX_KEY_BYTES;
  }

  private static boolean isNamedBare(Field field, ObjectNode select) {
    Predicate<JsonNode> names = node -> Nodes.sameName(Nodes.bareName(node), field.name());
    Predicate<JsonNode> aggregatesIt =
        node -> Selects.isCommonAggregate(node) && Nodes.contains(node, names);
    return Nodes.contains(select.path("where_clause"), names)
        || CLAUSES.stream().anyMatch(clause -> Nodes.contains(select.path(clause), aggregatesIt));
  }

  /** Whether each joined row has a real row of the table, and depends on nothing but its values. */
  @SuppressWarnings("ReferenceEquality") // A table that is joined to itself stands twice.
  private static boolean keepsWholeRows(ObjectNode from, ObjectNode table, Functions functions) {
    if (!Nodes.hasType(from, "JOIN")) {
      return from == table;
    }
    if (!Set.of("REGULAR", "CROSS").contains(Nodes.text(from, "ref_type"))
        || !Tables.isUnchanged(from)
        || !functions.isPure(from.path("condition"))) {
      return false;
    }
    boolean left = keepsWholeRows(Nodes.child(from, "left"), table, functions);
    boolean right = keepsWholeRows(Nodes.child(from, "right"), table, functions);
    return switch (Nodes.text(from, "join_type")) {
      case "INNER" -> left || right;
      case "LEFT", "SEMI", "ANTI" -> left;
      case "RIGHT" -> right;
      default -> false;
    };
  }

  /** None if anything else in the clauses depends on how many rows there are. */
  private static List<ObjectNode> aggregatesOf(ObjectNode select, Functions functions) {
    List<ObjectNode> calls = new ArrayList<>();
    return CLAUSES.stream().allMatch(clause -> collect(select.path(clause), functions, calls))
        ? calls
        : List.of();
  }

  private static boolean collect(JsonNode node, Functions functions, List<ObjectNode> calls) {
    if (Selects.isCommonAggregate(node)) {
      return calls.add((ObjectNode) node);
    }
    boolean plain =
        switch (Nodes.text(node, "class")) {
          case "STAR" -> Selects.isAll(node);
          case "POSITIONAL_REFERENCE", "LAMBDA", "SUBQUERY", "WINDOW" -> false;
          case "FUNCTION" ->
              !node.has("schema")
                  && functions.nature(Nodes.function(node)) == Functions.Nature.PURE;
          default -> true;
        };
    return plain
        && Nodes.children(node).stream().allMatch(child -> collect(child, functions, calls));
  }
}
