package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Narrows the scan under {@code DISTINCT ON (key) … ORDER BY key, time DESC}. A first scan finds
 * each key's greatest time, and only a row with one of those times, or with none, can be its key's
 * first.
 */
final class DistinctOn {
  private static final int MAX_KEYS = 100_000;

  private DistinctOn() {}

  /** The filter, with that condition if the SELECT allows it. */
  static Filter narrow(ObjectNode select, Source source, Filter filter) {
    ObjectNode distinct = Selects.modifier(select, "DISTINCT_MODIFIER");
    if (distinct == null || !filter.residual().isEmpty() || !onlyPicksRows(select, source)) {
      return filter;
    }
    List<Field> keys = new ArrayList<>();
    for (ObjectNode target : Nodes.list(distinct, "distinct_on_targets")) {
      Field key = plainField(target, select, source);
      if (key == null) {
        return filter;
      }
      keys.add(key);
    }
    for (ObjectNode term : keys.isEmpty() ? List.<ObjectNode>of() : Selects.orders(select)) {
      Field field = plainField(Nodes.child(term, "expression"), select, source);
      if (!keys.contains(field)) {
        var end = Nodes.hasType(term, "DESCENDING") ? Measure.Aggregate.MAX : Measure.Aggregate.MIN;
        return field == null || field.kind() != Kind.WHOLE || !field.isPlain()
            ? filter
            : toEnds(keys, Measure.of(end, Expression.of(field)), source, filter);
      }
    }
    return filter;
  }

  private static boolean onlyPicksRows(ObjectNode select, Source source) {
    Functions functions = source.planning().tools().functions();
    return !Selects.hasGroups(select)
        && !select.has("qualify")
        && functions.isPure(select.path("modifiers"))
        && Nodes.list(select, "select_list").stream()
            .allMatch(
                item ->
                    Selects.isPlainStar(item, source.label())
                        || (functions.isPure(item) && !Selects.expands(item)));
  }

  /** Null unless it names a field that no selected column hides. */
  private static @Nullable Field plainField(ObjectNode name, ObjectNode select, Source source) {
    Field field = source.field(name);
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      String shown = Nodes.shownName(item);
      if (!shown.isEmpty()
          && Nodes.sameName(shown, Nodes.bareName(name))
          && !Objects.equals(field, source.field(item))) {
        return null;
      }
    }
    return field;
  }

  private static Filter toEnds(List<Field> keys, Measure end, Source source, Filter filter) {
    Planning planning = source.planning();
    var groups = new Scan.Aggregation(keys.stream().map(Expression::of).toList(), List.of(end));
    Scan scan = new Scan(source.dataset(), filter.expression(), groups, List.of(), MAX_KEYS + 1);
    List<ScanColumn> columns = new ArrayList<>(Source.columns(keys));
    columns.add(new ScanColumn("", SqlType.of(SqlType.Name.HUGEINT), null));
    ScanFeed feed =
        planning.maySample() && keys.stream().noneMatch(key -> source.isVaried(key, filter))
            ? planning.scans().tryFeed(scan, source.branches(), false, columns, List.of())
            : null;
    if (feed == null) {
      return filter;
    }
    List<@Nullable Value> ends = feed.values(keys.size());
    if (ends.size() > MAX_KEYS) {
      return filter;
    }
    ValueSet values = ValueSet.ofValues(ends.stream().filter(Objects::nonNull).toList());
    return filter.and(
        new Expression.Or(
            List.of(
                new Expression.Within(end.argument(), values),
                new Expression.IsNull(end.argument()))));
  }
}
