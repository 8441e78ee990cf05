package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.CodeColumns;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A dataset or a UNION ALL of some in a FROM clause, and the names by which the query reaches its
 * fields.
 *
 * @param table the reference in the tree
 * @param dataset for a union, a schema of its columns
 * @param branches those of a union, and otherwise none
 * @param label the table's name in the query
 */
record Source(
    ObjectNode table,
    Schema dataset,
    List<Branch> branches,
    String label,
    Scope scope,
    Planning planning) {

  /** Null for any other table, and for a dataset that is sampled or whose columns are renamed. */
  static @Nullable Source of(ObjectNode table, Scope scope, Planning planning) {
    Schema dataset = scope.dataset(table, planning.request().datasets());
    return dataset == null || !Tables.isUnchanged(table)
        ? null
        : new Source(table, dataset, List.of(), Tables.label(table), scope, planning);
  }

  static List<ScanColumn> columns(List<Field> fields) {
    return fields.stream().map(ScanColumn::of).toList();
  }

  /** The field that a column reference names. A field comes before an alias or an outer column. */
  @Nullable Field field(JsonNode reference) {
    return named(Nodes.nameUnder(reference, label));
  }

  boolean isUnion() {
    return !branches.isEmpty();
  }

  Filter filterOf(ObjectNode select, Subqueries.Policy policy) {
    return Filter.of(Nodes.conjuncts(select.get("where_clause")), translator(policy));
  }

  /** Null unless the expression is a constant. */
  @Nullable Term constant(ObjectNode expression) {
    return translator(_ -> null, Subqueries.Policy.NEVER).translate(expression);
  }

  Translator translator(Subqueries.Policy policy) {
    return translator(this::field, policy);
  }

  Translator translator(Function<JsonNode, @Nullable Field> fields, Subqueries.Policy policy) {
    return new Translator(fields, new Subqueries(planning, scope, policy));
  }

  /** The select list with its stars written out, and an alias on each field. It is used up. */
  List<ObjectNode> namedItems(ObjectNode select) {
    List<ObjectNode> items = new ArrayList<>();
    for (ObjectNode item : Nodes.list(select, "select_list")) {
      if (Selects.isPlainStar(item, label)) {
        dataset.shownFields().forEach(field -> items.add(Build.column(field.name())));
      } else {
        items.add(item);
      }
    }
    for (ObjectNode item : items) {
      Field field = field(item);
      if (field != null && !item.has("alias")) {
        item.put("alias", field.name());
      }
    }
    return items;
  }

  /** Whether grouping by the field, only to spare DuckDB rows, would cost more than it saves. */
  boolean hasManyStrings(Field field, Filter filter) {
    return field.kind() == Kind.BYTES && isVaried(field, filter);
  }

  /** Whether a large scan would meet values that seldom repeat, to judge by a sample. */
  boolean isVaried(Field field, Filter filter) {
    if (!isUnion()) {
      return new FieldSample(dataset, field, filter.expression()).isVaried(planning);
    }
    return branches.stream()
        .anyMatch(
            branch ->
                branch.columns().get(field.id()) instanceof Expression.FieldValue(Field own)
                    && new FieldSample(branch.dataset(), own, branch.condition(filter.expression()))
                        .isVaried(planning));
  }

  /**
   * Runs a scan for the plan's sake, and gives the values of its columns from this one on, which
   * must be of one kind. Null if it is declined.
   */
  @Nullable List<@Nullable Value> readAhead(Scan scan, int firstColumn) {
    List<Kind> kinds = scan.output().kinds();
    ScanColumn stored = new ScanColumn("", SqlType.of(SqlType.Name.HUGEINT), null);
    ScanFeed feed =
        planning
            .scans()
            .tryFeed(scan, branches, false, Collections.nCopies(kinds.size(), stored), List.of());
    return feed == null
        ? null
        : feed.open(IntStream.range(firstColumn, kinds.size()).boxed().toList())
            .drainValues(kinds.get(firstColumn));
  }

  @Nullable Field named(String name) {
    if (name.isEmpty()) {
      return null;
    }
    for (Field field : dataset.shownFields()) {
      if (Nodes.sameName(field.name(), name)) {
        return field;
      }
    }
    return CodeColumns.named(name, dataset);
  }
}
