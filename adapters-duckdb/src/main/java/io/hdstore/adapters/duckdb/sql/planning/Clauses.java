package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the clauses after WHERE ask of a source's rows. */
record Clauses(ObjectNode node, Source source) {
  private static final List<String> NAMES =
      List.of("select_list", "having", "qualify", "modifiers");

  List<ObjectNode> items() {
    return Nodes.list(node, "select_list");
  }

  /** Every node in them. */
  Stream<ObjectNode> parts() {
    return NAMES.stream()
        .flatMap(
            name ->
                node.path(name) instanceof ObjectNode one
                    ? Stream.of(one)
                    : Nodes.list(node, name).stream())
        .flatMap(clause -> Nodes.all(clause).stream());
  }

  /** Whether they compute from one row at a time, but for the parts that the test excuses. */
  boolean arePure(Predicate<ObjectNode> excused) {
    Functions functions = source.planning().tools().functions();
    return parts().allMatch(part -> excused.test(part) || !functions.isImpure(part))
        && items().stream()
            .allMatch(item -> Selects.isPlainStar(item, source.label()) || !Selects.expands(item));
  }

  boolean onlyPicksRows(Predicate<ObjectNode> excused) {
    return !Selects.hasGroups(node) && arePure(excused);
  }

  /** Null for a constant, and where a selected column hides a field that it names. */
  @Nullable Term key(ObjectNode expression) {
    return Nodes.contains(expression, this::isHidden) ? null : ofFields(expression);
  }

  /** The same where a field comes before an alias, as in the select list. */
  @Nullable Term ofFields(ObjectNode expression) {
    Term term = source.translator(Subqueries.Policy.NEVER).key(expression);
    return term == null || term.isConstant() ? null : term;
  }

  @Nullable List<Term> keys(List<ObjectNode> expressions) {
    List<Term> keys = expressions.stream().map(this::key).filter(Objects::nonNull).toList();
    return keys.size() == expressions.size() ? keys : null;
  }

  /** The item that a position or an alias surely names, or null. */
  @Nullable ObjectNode itemNamedBy(ObjectNode reference) {
    List<ObjectNode> items = items();
    int item = Selects.itemNamedBy(reference, items);
    String name = Nodes.bareName(reference);
    boolean isSure =
        name.isEmpty()
            ? items.stream().noneMatch(Selects::expands)
            : source.named(name) == null && hasDistinctNames();
    return item >= 0 && isSure ? items.get(item) : null;
  }

  /** Whether a scan orders its values as SQL does, and finds their ends. */
  static boolean isNumber(Term term) {
    Kind kind = term.expression().kind();
    return term.mapping() == null && (kind == Kind.WHOLE || kind == Kind.REAL);
  }

  /** DuckDB renames a column whose name repeats, and so may take another column's name. */
  private boolean hasDistinctNames() {
    List<String> names = new ArrayList<>();
    for (ObjectNode item : items()) {
      if (Selects.isPlainStar(item, source.label())) {
        source.dataset().shownFields().forEach(field -> names.add(field.name()));
      } else {
        names.add(Nodes.shownName(item));
      }
    }
    return names.stream().map(Nodes::lower).distinct().count() == names.size();
  }

  private boolean isHidden(JsonNode part) {
    String name = Nodes.bareName(part);
    return !name.isEmpty()
        && items().stream()
            .anyMatch(
                item ->
                    Nodes.sameName(Nodes.shownName(item), name)
                        && !Objects.equals(source.field(part), source.field(item)));
  }
}
