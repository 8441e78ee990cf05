package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sees a subquery or CTE as one table if it is a UNION ALL of SELECTs that only filter a dataset
 * and compute columns. The columns must agree in type, as DuckDB would otherwise convert them.
 */
final class Unions {
  private static final int MAX_BRANCHES = 64;

  private record Member(
      Schema dataset, Expression filter, List<String> names, List<Term> columns) {}

  private Unions() {}

  /** Null for any other table. */
  static @Nullable Source source(ObjectNode table, Scope scope, Planning planning) {
    Scope.Definition union = scope.definition(table);
    if (union == null || !isUnionAll(union.query())) {
      return null;
    }
    List<Member> members = new ArrayList<>();
    return addMembers(union.query(), union.scope(), planning, members)
        ? source(table, members, scope, planning)
        : null;
  }

  private static @Nullable Source source(
      ObjectNode table, List<Member> members, Scope scope, Planning planning) {
    List<Field> fields = fields(members);
    if (fields == null) {
      return null;
    }
    try {
      Schema columns = Schema.lookup("union", "union", fields);
      List<Branch> branches = members.stream().map(member -> branch(member, fields)).toList();
      return new Source(table, columns, branches, Tables.labelOrDefault(table), scope, planning);
    } catch (HdException unfitNames) {
      return null;
    }
  }

  /** Turns such a union with a LIMIT of its own into a SELECT from it, which a scan can cut. */
  static void liftLimit(ObjectNode query, Scope scope, Planning planning) {
    if (!query.has("setop_type") || Selects.modifier(query, "LIMIT_MODIFIER") == null) {
      return;
    }
    ObjectNode union = Build.object().setAll(query);
    union.remove("modifiers");
    union.putObject("cte_map");
    List<Member> members = new ArrayList<>();
    if (isUnionAll(union)
        && addMembers(union, scope, planning, members)
        && Selects.orders(query).stream()
            .allMatch(term -> namesOneColumn(term.path("expression"), members))
        && source(Build.subquery(union), members, scope, planning) != null) {
      ObjectNode select = Build.select(List.of(Build.star()), Build.subquery(union));
      select.setAll(query.retain("modifiers", "cte_map"));
      query.removeAll().setAll(select);
    }
  }

  /** A union's ORDER BY knows the names of every branch, and a SELECT from it only the first's. */
  private static boolean namesOneColumn(JsonNode key, List<Member> members) {
    if (Selects.isAll(key) || Nodes.literalKind(key).equals("INTEGER")) {
      return true;
    }
    String name = Nodes.lower(Nodes.bareName(key));
    List<Integer> places =
        members.stream()
            .map(member -> member.names().stream().map(Nodes::lower).toList().indexOf(name))
            .toList();
    return places.getFirst() >= 0
        && places.stream().allMatch(place -> place < 0 || place.equals(places.getFirst()));
  }

  private static boolean isUnionAll(JsonNode query) {
    return Nodes.text(query, "setop_type").equals("UNION")
        && query.path("setop_all").asBoolean(true)
        && query.path("modifiers").isEmpty()
        && !query.path("cte_map").has("map");
  }

  private static boolean addMembers(
      ObjectNode query, Scope scope, Planning planning, List<Member> members) {
    if (isUnionAll(query)) {
      return Nodes.list(query, "children").stream()
          .allMatch(part -> addMembers(part, scope, planning, members));
    }
    Member member =
        Selects.onlyFilters(query) && members.size() < MAX_BRANCHES
            ? member(query.deepCopy(), scope, planning)
            : null;
    return member != null && members.add(member);
  }

  private static @Nullable Member member(ObjectNode select, Scope scope, Planning planning) {
    new Views(planning).merge(select, scope);
    Source source = Source.of(Nodes.child(select, "from_table"), scope, planning);
    if (source == null) {
      return null;
    }
    List<String> names = new ArrayList<>();
    List<Term> columns = new ArrayList<>();
    for (ObjectNode item : source.namedItems(select)) {
      Field field = source.field(item);
      Term term =
          field != null
              ? Term.of(field)
              : source.translator(Subqueries.Policy.NEVER).translate(item);
      if (term == null || !Logic.canRepeat(term)) {
        return null;
      }
      names.add(Nodes.alias(item));
      columns.add(term);
    }
    Filter filter = source.filterOf(select, Subqueries.Policy.REPEAT);
    return filter.residual().isEmpty()
        ? new Member(source.dataset(), filter.expression(), names, columns)
        : null;
  }

  private static @Nullable List<Field> fields(List<Member> members) {
    List<String> names = members.getFirst().names();
    if (members.stream().anyMatch(member -> member.columns().size() != names.size())) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      int id = fields.size();
      Field field = field(id, name, members.stream().map(it -> it.columns().get(id)).toList());
      if (field == null) {
        return null;
      }
      fields.add(field);
    }
    return fields;
  }

  /** A bare NULL takes the others' type. Fields of one stored type keep it, and its range. */
  private static @Nullable Field field(int id, String name, List<Term> terms) {
    Set<ScanColumn> columns = new HashSet<>();
    Set<@Nullable Field> stored = new HashSet<>();
    for (Term term : terms) {
      if (!(term.literal() && term.isNull())) {
        columns.add(new ScanColumn(name, term.type(), term.mapping()));
        stored.add(
            term.expression() instanceof Expression.FieldValue(Field own)
                    && term.equals(Term.of(own))
                ? new Field(id, name, own.type(), true, "", null, own.mapping())
                : null);
      }
    }
    if (columns.size() != 1) {
      return null;
    }
    return stored.size() == 1 && !stored.contains(null)
        ? stored.iterator().next()
        : columns.iterator().next().asField(id);
  }

  private static Branch branch(Member member, List<Field> fields) {
    List<Expression> columns = new ArrayList<>();
    for (Field field : fields) {
      Term term = member.columns().get(field.id());
      columns.add(term.isNull() ? new Expression.Constant(field.kind(), null) : term.expression());
    }
    return new Branch(member.dataset(), columns, member.filter());
  }
}
