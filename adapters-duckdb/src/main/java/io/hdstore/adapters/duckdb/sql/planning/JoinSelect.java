package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.NetworkTest;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.adapters.duckdb.sql.translation.Translator;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plans a SELECT from a join. A dataset's scan gets the conditions whose failing rows could not
 * change the answer. DuckDB keeps them all, so that it still reports an ambiguous name.
 */
final class JoinSelect {
  /** Reading a side twice, first for its keys, costs little up to this size. */
  private static final long SMALL_ROWS = 200_000;

  private final Planning planning;
  private final Planner planner;
  private final ObjectNode select;
  private final Scope scope;
  private final List<Side> sides = new ArrayList<>();
  private final Set<String> mergedNames = new HashSet<>();
  private final IdentityHashMap<ObjectNode, Filter> filters = new IdentityHashMap<>();
  private boolean natural;

  /** A condition, and the tables that its names can reach. */
  private record Condition(ObjectNode syntax, List<ObjectNode> tables) {}

  private record Side(Source source, List<Condition> conditions) {}

  JoinSelect(Planning planning, Planner planner, ObjectNode select, Scope scope) {
    this.planning = planning;
    this.planner = planner;
    this.select = select;
    this.scope = scope;
  }

  void plan() {
    ObjectNode from = Nodes.child(select, "from_table");
    distribute(from, conditions(Nodes.conjuncts(select.get("where_clause")), visibleTables(from)));

    for (Side side : sides) {
      List<ObjectNode> own = side.conditions().stream().map(Condition::syntax).toList();
      filters.put(side.source().table(), Filter.of(own, translator(side.source())));
    }
    List<List<Expression>> keyTests = sides.stream().map(this::keyTests).toList();
    int largest =
        IntStream.range(0, sides.size())
            .boxed()
            .max(Comparator.comparingLong(i -> rowBound(sides.get(i))))
            .orElse(-1);
    boolean grouped =
        largest >= 0 && groupBeforeJoining(sides.get(largest).source(), keyTests.get(largest));
    for (int i = 0; i < sides.size(); i++) {
      if (grouped && i == largest) {
        continue;
      }
      Source source = sides.get(i).source();
      Filter filter = Objects.requireNonNull(filters.get(source.table()));
      ScanFeed feed = scan(source, filter, keyTests.get(i));
      feed =
          feed != null
              ? feed
              : scan(
                  source,
                  filter.simplified(),
                  keyTests.get(i).stream().filter(Logic::testsOnlyFields).toList());
      planner.attach(source.table(), Objects.requireNonNull(feed));
    }
    splitEitherEnd();
  }

  private void splitEitherEnd() {
    for (Side side : sides) {
      for (Condition condition : side.conditions()) {
        NetworkTest test = networkTest(side, condition);
        if (test != null
            && test.addresses().size() > 1
            && !Nodes.columnPath(test.network()).isEmpty()
            && side.source().field(test.network()) == null) {
          EitherEnd.rewrite(select, side.source(), condition.syntax(), test);
          return;
        }
      }
    }
  }

  /** Null unless the condition is such a test of the side's own fields. */
  private static @Nullable NetworkTest networkTest(Side side, Condition condition) {
    NetworkTest test = NetworkTest.of(condition.syntax());
    return test != null && test.addresses().stream().allMatch(it -> side.source().field(it) != null)
        ? test
        : null;
  }

  private long rowBound(Side side) {
    return size(side.source().table(), filters.get(side.source().table()));
  }

  private boolean groupBeforeJoining(Source source, List<Expression> keyTests) {
    Filter filter = Objects.requireNonNull(filters.get(source.table()));
    Draft draft = JoinGrouping.of(select, source, filter, translator(source));
    if (draft == null) {
      return false;
    }
    Scan scan = Scan.of(source.dataset(), condition(filter, keyTests), draft.output());
    ScanFeed feed =
        planning.tryScan(
            scan,
            draft.columns(),
            List.of(new Remainder.Clause("joining the scan's groups, and merging them")));
    if (feed != null) {
      select.removeAll().setAll(draft.select());
      planner.attach(source.table(), feed);
    }
    return feed != null;
  }

  private static Expression condition(Filter filter, List<Expression> keyTests) {
    return Logic.and(Stream.concat(Stream.of(filter.expression()), keyTests.stream()).toList());
  }

  /** Hands each condition down to the tables whose rows it may remove. */
  private void distribute(ObjectNode table, List<Condition> above) {
    if (!Nodes.hasType(table, "JOIN")) {
      Source source = Source.of(table, scope, planning);
      if (source != null) {
        sides.add(new Side(source, above));
      }
      return;
    }
    ObjectNode left = Nodes.child(table, "left");
    ObjectNode right = Nodes.child(table, "right");
    String form = Nodes.text(table, "ref_type");
    natural |= form.equals("NATURAL");
    Nodes.strings(table, "using_columns").forEach(name -> mergedNames.add(Nodes.lower(name)));
    boolean plain =
        Set.of("REGULAR", "CROSS", "NATURAL").contains(form) && Tables.isUnchanged(table);
    List<Condition> on = ownConditions(table, left, right);
    List<Condition> both = Stream.concat(above.stream(), on.stream()).toList();
    List<List<Condition>> shares =
        switch (plain ? Nodes.text(table, "join_type") : "") {
          case "INNER" -> List.of(both, both);
          case "LEFT", "ANTI" -> List.of(above, on);
          case "RIGHT" -> List.of(on, above);
          case "SEMI" -> List.of(both, on);
          default -> List.of(List.of(), List.of());
        };
    distribute(left, shares.getFirst());
    distribute(right, shares.getLast());
  }

  private static List<Condition> ownConditions(ObjectNode join, ObjectNode left, ObjectNode right) {
    List<ObjectNode> syntax = new ArrayList<>(Nodes.conjuncts(join.get("condition")));
    if (!Tables.label(left).isEmpty() && !Tables.label(right).isEmpty()) {
      for (String name : Nodes.strings(join, "using_columns")) {
        syntax.add(
            Build.comparison(
                "COMPARE_EQUAL",
                Build.column(Tables.label(left), name),
                Build.column(Tables.label(right), name)));
      }
    }
    return conditions(
        syntax,
        Stream.concat(visibleTables(left).stream(), visibleTables(right).stream()).toList());
  }

  private static List<Condition> conditions(List<ObjectNode> syntax, List<ObjectNode> tables) {
    return syntax.stream().map(each -> new Condition(each, tables)).toList();
  }

  private static List<ObjectNode> visibleTables(ObjectNode table) {
    if (!Nodes.hasType(table, "JOIN")) {
      return List.of(table);
    }
    List<ObjectNode> tables = new ArrayList<>(visibleTables(Nodes.child(table, "left")));
    if (!Set.of("SEMI", "ANTI").contains(Nodes.text(table, "join_type"))) {
      tables.addAll(visibleTables(Nodes.child(table, "right")));
    }
    return tables;
  }

  private Translator translator(Source source) {
    return source.translator(
        column -> isMerged(column) ? null : source.field(column), Subqueries.Policy.REPEAT);
  }

  /** A column of USING or of a natural join belongs to neither side alone. */
  private boolean isMerged(JsonNode column) {
    String name = Nodes.bareName(column);
    return !name.isEmpty() && (natural || mergedNames.contains(Nodes.lower(name)));
  }

  /**
   * For each equality or {@code in_network} with a small table's column: the field matches one of
   * its values.
   */
  private List<Expression> keyTests(Side side) {
    List<Expression> tests = new ArrayList<>();
    for (Condition condition : side.conditions()) {
      if (Nodes.hasType(condition.syntax(), "COMPARE_EQUAL")) {
        ObjectNode left = Nodes.child(condition.syntax(), "left");
        ObjectNode right = Nodes.child(condition.syntax(), "right");
        addKeyTests(side.source(), left, right, condition.tables(), tests);
        addKeyTests(side.source(), right, left, condition.tables(), tests);
      }
      NetworkTest test = networkTest(side, condition);
      if (test != null) {
        for (ObjectNode networks :
            queriesFor(
                test.network(), side.source(), condition.tables(), Subqueries.MAX_NETWORKS)) {
          Optional.ofNullable(translator(side.source()).amongNetworks(test.addresses(), networks))
              .ifPresent(tests::add);
        }
      }
    }
    return tests;
  }

  private void addKeyTests(
      Source source,
      ObjectNode ours,
      ObjectNode theirs,
      List<ObjectNode> tables,
      List<Expression> tests) {
    if (source.field(ours) != null) {
      long limit = Math.min(SMALL_ROWS, size(source.table(), filters.get(source.table())));
      for (ObjectNode keys : queriesFor(theirs, source, tables, limit)) {
        Optional.ofNullable(translator(source).among(ours, keys)).ifPresent(tests::add);
      }
    }
  }

  /**
   * A query for the column's values from each other table that may have it, and has fewer rows than
   * the limit.
   */
  private List<ObjectNode> queriesFor(
      ObjectNode theirs, Source source, List<ObjectNode> tables, long limit) {
    List<String> path = Nodes.columnPath(theirs);
    List<ObjectNode> queries = new ArrayList<>();
    if (source.field(theirs) != null || path.isEmpty() || isMerged(theirs)) {
      return queries;
    }
    for (ObjectNode other : tables) {
      boolean mayOwn =
          path.size() == 1
              ? !Nodes.sameName(Tables.label(other), source.label())
              : Nodes.sameName(path.getFirst(), Tables.label(other));
      Filter filter = filters.get(other);
      if (mayOwn && size(other, filter) < limit) {
        ObjectNode keys = Build.select(List.of(theirs.deepCopy()), other.deepCopy());
        if (filter != null) {
          Build.setWhere(keys, filter.pushed().stream().map(it -> it.syntax().deepCopy()).toList());
        }
        queries.add(keys);
      }
    }
    return queries;
  }

  /** At least as many rows as the table reads from datasets. */
  private long size(ObjectNode table, @Nullable Filter filter) {
    List<ObjectNode> parts = new ArrayList<>(List.of(table));
    parts.addAll(Objects.requireNonNullElse(Subqueries.ctesOf(table, scope), List.of()));
    long rows = 0;
    for (ObjectNode part : parts) {
      for (ObjectNode node : Nodes.all(part)) {
        Schema dataset = Tables.dataset(node, planning.request().datasets());
        if (dataset != null) {
          rows +=
              planning.rowBound(dataset, filter == null ? Expression.TRUE : filter.expression());
        } else if (Nodes.hasType(node, "RECURSIVE_CTE_NODE")
            || Set.of("range", "generate_series").contains(Nodes.function(node))) {
          return Long.MAX_VALUE;
        }
      }
    }
    return rows;
  }

  private @Nullable ScanFeed scan(Source source, Filter filter, List<Expression> keyTests) {

    List<Field> fields = source.fieldsOfSelect(select);
    List<Remainder> left =
        filter.residual().stream()
            .filter(it -> Nodes.contains(it, node -> source.field(node) != null))
            .<Remainder>map(
                it ->
                    Nodes.contains(
                            it, node -> Nodes.is(node, "COLUMN_REF") && source.field(node) == null)
                        ? new Remainder.Joining(it.deepCopy())
                        : new Remainder.Condition(it.deepCopy()))
            .toList();
    return planning.tryScan(
        Scan.of(source.dataset(), condition(filter, keyTests), new Scan.Projection(fields)),
        Source.columns(fields),
        left);
  }
}
