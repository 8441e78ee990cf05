package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.AddressLabels;
import io.hdstore.adapters.duckdb.sql.syntax.Approximations;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.adapters.duckdb.sql.translation.Times;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Moves a SELECT's aggregation into its scan.
 *
 * <p>Where the scan can work out every key, its groups are final. Where it cannot, as for {@code
 * lower(name)} or a day in a zone with summer time, it groups by what the keys and any remaining
 * conditions are made from, and DuckDB merges those groups. Likewise it groups by the argument of
 * an aggregate that needs each value only once, such as the least of some strings.
 */
final class Grouping {
  private static final Set<String> EXTREMES = Set.of("min", "max");

  /** Aggregates that no scan works out, and that give the same however often a value occurs. */
  private static final Set<String> OF_VALUES = Set.of("approx_count_distinct", "bit_and", "bit_or");

  private final ObjectNode select;
  private final Source source;
  private final Filter filter;
  private final Functions functions;
  private final Translator translator;
  private final GroupColumns columns;
  private final List<ObjectNode> items;

  /** Whether the scan makes sketches anyway. For a variance alone they would cost too much. */
  private final boolean sketches;

  private boolean merging;

  /** Where an expression stands, which decides what a name in it means. */
  private enum Place {
    /** Before the rows are grouped. Whatever it reads becomes a key. */
    ROW,
    ITEM,
    HAVING,
    AFTER_ITEMS
  }

  private Grouping(ObjectNode original, Source source, Filter filter) {
    this.select = Selects.copy(original);
    this.source = source;
    this.filter = filter;
    this.functions = source.planning().tools().functions();
    this.translator = source.translator(Subqueries.Policy.NEVER);
    this.columns = new GroupColumns(source);
    this.items = Nodes.list(select, "select_list");
    this.sketches = Nodes.contains(select, Approximations::isCall);
  }

  /**
   * Null if the SELECT does not aggregate, or not in a way that a scan can help with.
   *
   * @param mustMerge whether the scan may give a group in several parts
   */
  static @Nullable Draft of(ObjectNode select, Source source, Filter filter, boolean mustMerge) {
    ObjectNode distinct = Selects.modifier(select, "DISTINCT_MODIFIER");
    boolean aggregates = Selects.hasGroups(select) || aggregates(select.path("select_list"));
    if (distinct == null ? !aggregates : distinct.has("distinct_on_targets")) {
      return null;
    }
    boolean sortsGroups = aggregates(select.path("modifiers"));
    if (!aggregates && (sortsGroups || Nodes.contains(select, node -> Nodes.is(node, "WINDOW")))) {
      return null;
    }
    return new Grouping(select, source, filter)
        .draft(
            !aggregates, mustMerge, filter.residual().stream().map(ObjectNode::deepCopy).toList());
  }

  private static boolean aggregates(JsonNode node) {
    return Selects.isCommonAggregate(node)
        || Approximations.isSpread(node)
        || OF_VALUES.contains(Nodes.function(node))
        || (!Nodes.hasType(node, "SELECT_NODE")
            && Nodes.children(node).stream().anyMatch(Grouping::aggregates));
  }

  private @Nullable Draft draft(
      boolean distinctOnly, boolean mustMerge, List<ObjectNode> residual) {
    List<ObjectNode> keys = keys(distinctOnly);
    merging =
        mustMerge
            || !residual.isEmpty()
            || new Clauses(select, source).parts().anyMatch(this::needsValues)
            || select.path("group_sets").size() > 1
            || select.path("group_sets").path(0).size() < select.path("group_expressions").size();
    for (ObjectNode key : keys) {
      Term term = translator.key(key);
      if (term != null && !term.isConstant()) {
        columns.addKey(term, key);
      } else if (term == null || Selects.readsRows(key)) {
        merging = true;
        if (!rewrite(key.deepCopy(), Place.ROW)) {
          return null;
        }
      }
    }
    // With no key a scan gives a row even for no records, and a query with a constant key must not.
    boolean needsKeys = select.has("group_expressions") || distinctOnly || merging;
    if (!rewriteAll(residual, Place.ROW)
        || !rewriteClauses()
        || (needsKeys && !columns.hasKeys())) {
      return null;
    }
    Build.setWhere(select, residual);
    if (!merging) {
      dropGrouping(distinctOnly);
    }
    Draft draft = columns.draft(select, merging ? Draft.Rest.MERGES : Draft.Rest.KEEPS_ROWS);
    return draft != null
            && !merging
            && select.has("where_clause")
            && draft.output() instanceof Scan.Aggregation groups
        ? Having.push(draft, groups, source)
        : draft;
  }

  private List<ObjectNode> keys(boolean distinctOnly) {
    if (distinctOnly || Selects.groupsByAll(select)) {
      return items.stream().filter(item -> !aggregates(item)).toList();
    }
    return Nodes.list(select, "group_expressions").stream()
        .map(key -> namesItem(key) ? items.get(Selects.itemNamedBy(key, items)) : key)
        .toList();
  }

  /** In GROUP BY, a field comes before an alias. */
  private boolean namesItem(ObjectNode key) {
    return source.field(key) == null && Selects.itemNamedBy(key, items) >= 0;
  }

  private boolean rewriteClauses() {
    List<ObjectNode> later = new ArrayList<>();
    for (ObjectNode term : Selects.orders(select)) {
      ObjectNode expression = Nodes.child(term, "expression");
      if (!Selects.isAll(expression) && Selects.itemNamedBy(expression, items) < 0) {
        later.add(expression);
      }
    }
    if (select.has("qualify")) {
      later.add(Nodes.child(select, "qualify"));
    }
    List<ObjectNode> keys =
        Nodes.list(select, "group_expressions").stream()
            .filter(key -> merging && !namesItem(key))
            .toList();
    // The items come last, as the other clauses must see their aliases as they were written.
    return rewriteAll(later, Place.AFTER_ITEMS)
        && (!select.has("having") || rewrite(Nodes.child(select, "having"), Place.HAVING))
        && rewriteAll(keys, Place.ITEM)
        && rewriteAll(items, Place.ITEM);
  }

  private void dropGrouping(boolean distinctOnly) {
    JsonNode having = select.remove("having");
    Build.setWhere(select, Nodes.conjuncts(having));
    select.remove(List.of("group_expressions", "group_sets"));
    select.put("aggregate_handling", "STANDARD_HANDLING");
    if (distinctOnly) {
      select.withArrayProperty("modifiers").removeIf(it -> Nodes.hasType(it, "DISTINCT_MODIFIER"));
    }
  }

  private boolean rewriteAll(List<ObjectNode> nodes, Place place) {
    return nodes.stream().allMatch(node -> rewrite(node, place));
  }

  /** Makes the expression read the scan's columns, and returns whether it could. */
  private boolean rewrite(ObjectNode node, Place place) {
    if (merging && (needsValues(node) || (Nodes.flag(node, "distinct") && ignoresRepeats(node)))) {
      return place != Place.ROW && rewriteAll(Nodes.children(node), Place.ROW);
    }
    if (Selects.isCommonAggregate(node) || (sketches && Approximations.isSpread(node))) {
      return place != Place.ROW && replace(node, columns.measure(node, translator, merging));
    }
    if (node.has("class")
        && Selects.readsRows(node)
        && !mayMeanAlias(node, place)
        && replace(node, key(translator.key(node), node, place))) {
      return true;
    }
    return switch (Nodes.text(node, "class")) {
      case "STAR", "POSITIONAL_REFERENCE", "LAMBDA" -> false;
      case "COLUMN_REF" ->
          Reading.ofExpression(node, source).fields().isEmpty()
              || (place == Place.HAVING
                  && mayMeanAlias(node, place)
                  && Reading.ofExpression(node, source).fields().stream()
                      .noneMatch(columns::keysRead));
      case "SUBQUERY" ->
          place != Place.ROW
              && Reading.ofExpression(node.path("subquery"), source).fields().isEmpty()
              && (!node.has("child") || rewrite(Nodes.child(node, "child"), place));
      case "WINDOW" -> place != Place.ROW && rewriteAll(Nodes.children(node), place);
      case "FUNCTION" ->
          !node.has("schema")
              && (functions.nature(Nodes.function(node)) == Functions.Nature.PURE
                  || (place == Place.ITEM && unnestsAggregates(node)))
              && rewriteParts(node, place);
      case "OPERATOR" ->
          (merging || !Nodes.hasType(node, "GROUPING_FUNCTION")) && rewriteParts(node, place);
      default -> rewriteParts(node, place);
    };
  }

  /** Whether it is an aggregate that DuckDB must work out, and can from the distinct values. */
  private boolean needsValues(JsonNode node) {
    if (!ignoresRepeats(node)) {
      return false;
    }
    if (!EXTREMES.contains(Nodes.function(node))) {
      return !Nodes.function(node).equals("count");
    }
    Term argument = translator.key(Nodes.arguments(node).getFirst());
    return argument == null || argument.expression().kind() == Kind.BYTES;
  }

  /** One that names anything but fields may be an aggregate of an outer query. */
  private boolean ignoresRepeats(JsonNode node) {
    String name = Nodes.function(node);
    return (OF_VALUES.contains(name)
            || EXTREMES.contains(name)
            || (Nodes.flag(node, "distinct") && Selects.isCommonAggregate(node)))
        && Nodes.arguments(node).size() == 1
        && Nodes.isPlainCall(node)
        && !Approximations.isCall(node)
        && Selects.readsRows(Nodes.arguments(node).getFirst())
        && !Nodes.contains(node, it -> Nodes.is(it, "COLUMN_REF") && source.field(it) == null);
  }

  private static boolean unnestsAggregates(ObjectNode call) {
    return Nodes.function(call).equals("unnest") && aggregates(call);
  }

  /** A calendar function needs only the minute of its time, which makes far fewer groups. */
  private boolean rewriteParts(ObjectNode node, Place place) {
    if (place == Place.ROW && Nodes.function(node).equals(AddressLabels.FUNCTION)) {
      // Labelling every row would cost more than even many groups do.
      ObjectNode address = Nodes.arguments(node).getLast();
      Term term = translator.translate(address);
      if (term != null && !term.isConstant()) {
        columns.addKey(term, address);
      }
    }
    ObjectNode argument = merging ? CalendarCalls.timeIn(node) : null;
    Term time =
        argument == null || mayMeanAlias(argument, place) ? null : translator.translate(argument);
    if (argument != null
        && time != null
        && time.name() == SqlType.Name.TIMESTAMPTZ
        && !time.isConstant()
        && replace(argument, key(Times.minuteOf(time), argument, place))) {
      return true;
    }
    return rewriteAll(Nodes.children(node), place);
  }

  private @Nullable ObjectNode key(@Nullable Term term, ObjectNode syntax, Place place) {
    if (term != null && place == Place.ROW && columns.key(term) == null && makesFewGroups(term)) {
      columns.addKey(term, syntax);
    }
    return term == null ? null : columns.key(term);
  }

  /** Grouping twice by something that is nearly unique would cost more than it saves. */
  private boolean makesFewGroups(Term term) {
    if (term.isConstant() || term.expression().kind() == Kind.REAL) {
      return false;
    }
    if (term.expression() instanceof Expression.FieldValue(Field field)) {
      return (field.width() <= 2 && !source.hasManyStrings(field, filter))
          || field.mapping() instanceof Enumeration
          || field.type() == ValueType.TIMESTAMP;
    }
    return term.name() != SqlType.Name.HUGEINT;
  }

  /** After the select list, a name that is both a field and an alias may mean either. */
  private boolean mayMeanAlias(JsonNode node, Place place) {
    if (place == Place.ROW || place == Place.ITEM || Selects.isCommonAggregate(node)) {
      return false;
    }
    int item = Nodes.is(node, "COLUMN_REF") ? Selects.itemNamedBy(node, items) : -1;
    Field field = item < 0 ? null : source.field(node);
    return (field != null && !field.equals(source.field(items.get(item))))
        || Nodes.children(node).stream().anyMatch(child -> mayMeanAlias(child, place));
  }

  private static boolean replace(ObjectNode node, @Nullable ObjectNode replacement) {
    if (replacement != null) {
      Build.replace(node, replacement);
    }
    return replacement != null;
  }
}
