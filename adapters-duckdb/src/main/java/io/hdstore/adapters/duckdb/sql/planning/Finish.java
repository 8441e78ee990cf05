package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * How much of a draft's select list, ORDER BY and LIMIT its scan can do.
 *
 * @param picks the scan's column for each selected column, or -1 where DuckDB must work it out
 * @param mustBeSmall the columns that sort as the query wants only while their values are small
 * @param limit the rows up to the end of the answer, which includes the offset
 */
record Finish(
    List<Integer> picks,
    List<String> names,
    List<Scan.SortKey> order,
    List<Integer> mustBeSmall,
    long limit,
    long offset) {
  private static final long MAX_COUNT = 1L << 60;

  /** Null if the scan's first rows in some order do not decide the answer. */
  static @Nullable Finish of(Draft draft, Source source) {
    ObjectNode select = draft.select();
    if (draft.rest() != Draft.Rest.KEEPS_ROWS
        || select.has("qualify")
        || Selects.modifier(select, "DISTINCT_MODIFIER") != null) {
      return null;
    }
    List<Integer> picks = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      int column = draft.columnOf(item, source.label());
      if (Selects.isPlainStar(item, source.label())) {
        IntStream.range(0, draft.columns().size()).forEach(picks::add);
        draft.columns().forEach(each -> names.add(each.name()));
      } else if (column >= 0 || isOneValuePerRow(item, source)) {
        picks.add(column);
        names.add(
            column < 0 || item.has("alias")
                ? Nodes.alias(item)
                : draft.columns().get(column).name());
      } else {
        return null;
      }
    }
    return new Finish(picks, names, List.of(), List.of(), Scan.NO_LIMIT, 0)
        .withModifiers(draft, source);
  }

  /** The rows up to the end of a LIMIT, with its offset, or -1 if that is no constant. */
  static long rowsWanted(ObjectNode select, Source source) {
    ObjectNode limit = Selects.modifier(select, "LIMIT_MODIFIER");
    if (limit == null || Nodes.text(limit, "limit_type").contains("PERCENT")) {
      return -1;
    }
    long count = number(limit.get("limit"), -1, source);
    long skipped = number(limit.get("offset"), 0, source);
    return count < 0 || skipped < 0 ? -1 : count + skipped;
  }

  /** Whether nothing at all is left for DuckDB. */
  boolean isComplete() {
    return !picks.contains(-1);
  }

  private static boolean isOneValuePerRow(ObjectNode item, Source source) {
    return source.planning().tools().functions().isPure(item)
        && !Nodes.contains(item, node -> Nodes.is(node, "STAR"));
  }

  private @Nullable Finish withModifiers(Draft draft, Source source) {
    List<Scan.SortKey> keys = new ArrayList<>();
    List<Integer> small = new ArrayList<>();
    long count = Scan.NO_LIMIT;
    long skipped = 0;
    for (ObjectNode modifier : Nodes.list(draft.select(), "modifiers")) {
      if (Nodes.hasType(modifier, "ORDER_MODIFIER")) {
        List<ObjectNode> terms = Nodes.list(modifier, "orders");
        for (int i = 0; i < terms.size(); i++) {
          addKeys(terms.get(i), i == terms.size() - 1, draft, source, keys, small);
        }
      } else if (Nodes.hasType(modifier, "LIMIT_MODIFIER")
          && !Nodes.text(modifier, "limit_type").contains("PERCENT")) {
        count = number(modifier.get("limit"), Scan.NO_LIMIT, source);
        skipped = number(modifier.get("offset"), 0, source);
      } else {
        return null;
      }
    }
    if (count < 0
        || (!small.isEmpty() && count == Scan.NO_LIMIT)
        || skipped < 0
        || keys.stream()
            .anyMatch(key -> key.column() < 0 || !draft.columns().get(key.column()).keepsOrder())) {
      return null;
    }
    return new Finish(
        picks, names, keys, small, count == Scan.NO_LIMIT ? count : count + skipped, skipped);
  }

  private void addKeys(
      ObjectNode term,
      boolean isLast,
      Draft draft,
      Source source,
      List<Scan.SortKey> keys,
      List<Integer> small) {
    ObjectNode expression = Nodes.child(term, "expression");
    boolean descending = Nodes.hasType(term, "DESCENDING");
    boolean nullsFirst = Nodes.text(term, "null_order").endsWith("FIRST");
    List<Integer> columns =
        Selects.isAll(expression) ? picks : List.of(column(expression, draft, source));
    if (columns.equals(List.of(-1)) && !Selects.isAll(expression)) {
      List<ObjectNode> items = Nodes.list(draft.select(), "select_list");
      int item = Selects.itemNamedBy(expression, items);
      Rescaling scaled = Rescaling.of(item < 0 ? expression : items.get(item), draft, source);
      // Ties that the last key makes may fall in any order.
      if (scaled != null && (isLast || scaled.keepsApart())) {
        columns = List.of(scaled.column());
        small.addAll(isLast ? List.of() : columns);
      }
    }
    for (int column : columns) {
      if (keys.stream().noneMatch(key -> key.column() == column)) {
        keys.add(new Scan.SortKey(column, descending, nullsFirst));
      }
    }
  }

  /** A position, or the name of a selected column, comes before a column of the table. */
  private int column(ObjectNode expression, Draft draft, Source source) {
    if (Nodes.literalKind(expression).equals("INTEGER")) {
      long position = number(expression, 0, source);
      return position >= 1 && position <= picks.size() ? picks.get((int) position - 1) : -1;
    }
    String name = Nodes.bareName(expression);
    Set<Integer> named = new HashSet<>();
    for (int i = 0; i < names.size() && !name.isEmpty(); i++) {
      if (Nodes.sameName(names.get(i), name)) {
        named.add(picks.get(i));
      }
    }
    if (named.isEmpty()) {
      return draft.columnOf(expression, source.label());
    }
    return named.size() == 1 ? named.iterator().next() : -1;
  }

  /** A constant count of rows, or -1. */
  private static long number(@Nullable JsonNode expression, long absent, Source source) {
    if (!(expression instanceof ObjectNode given)) {
      return absent;
    }
    boolean text = Nodes.literalKind(given).equals("STRING");
    Term term = source.constant(text ? Build.cast(given, SqlType.Name.BIGINT) : given);
    long count = term == null ? -1 : term.asLong().orElse(-1);
    return count < MAX_COUNT ? count : -1;
  }
}
