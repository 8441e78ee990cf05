package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.planning.JoinSides.Condition;
import io.hdstore.adapters.duckdb.sql.planning.JoinSides.Side;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.NetworkTest;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Plans a SELECT from a join. DuckDB keeps the conditions that scans get too, so that it still
 * reports an ambiguous name.
 */
final class JoinSelect {
  /** Reading a side twice, first for its keys, costs little up to this size. */
  private static final long SMALL_ROWS = 200_000;

  private final Planning planning;
  private final Feeds feeds;
  private final ObjectNode select;
  private final Scope scope;
  private final JoinSides join;
  private final IdentityHashMap<ObjectNode, Filter> filters = new IdentityHashMap<>();

  JoinSelect(Planning planning, Feeds feeds, ObjectNode select, Scope scope) {
    this.planning = planning;
    this.feeds = feeds;
    this.select = select;
    this.scope = scope;
    this.join = new JoinSides(select, scope, planning);
  }

  void plan() {
    List<Side> sides = join.sides();
    for (Side side : sides) {
      List<ObjectNode> own = side.conditions().stream().map(Condition::syntax).toList();
      filters.put(side.source().table(), Filter.of(own, join.translator(side.source())));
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
                  keyTests.get(i).stream().filter(Expression::onlyTestsFields).toList());
      feeds.attach(source.table(), Objects.requireNonNull(feed));
    }
    splitEitherEnd();
  }

  private void splitEitherEnd() {
    for (Side side : join.sides()) {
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
    Draft draft = JoinGrouping.of(select, source, filter, join.translator(source));
    if (draft == null) {
      return false;
    }
    Scan scan = Scan.of(source.dataset(), condition(filter, keyTests), draft.output());
    ScanFeed feed =
        planning
            .scans()
            .tryFeed(
                scan,
                draft.columns(),
                List.of(new Remainder.Clause("joining the scan's groups, and merging them")));
    return feeds.adopt(select, draft, source, feed);
  }

  private static Expression condition(Filter filter, List<Expression> keyTests) {
    return Logic.and(Stream.concat(Stream.of(filter.expression()), keyTests.stream()).toList());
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
          Optional.ofNullable(
                  join.translator(side.source()).amongNetworks(test.addresses(), networks))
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
        Optional.ofNullable(join.translator(source).among(ours, keys)).ifPresent(tests::add);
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
    if (source.field(theirs) != null || path.isEmpty() || join.isMerged(theirs)) {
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
    parts.addAll(Objects.requireNonNullElse(scope.ctesOf(table), List.of()));
    long rows = 0;
    for (ObjectNode part : parts) {
      for (ObjectNode node : Nodes.all(part)) {
        Schema dataset = Tables.dataset(node, planning.request().datasets());
        if (dataset != null) {
          rows +=
              planning
                  .scans()
                  .rowBound(dataset, filter == null ? Expression.TRUE : filter.expression());
        } else if (Nodes.hasType(node, "RECURSIVE_CTE_NODE")
            || Set.of("range", "generate_series").contains(Nodes.function(node))) {
          return Long.MAX_VALUE;
        }
      }
    }
    return rows;
  }

  private @Nullable ScanFeed scan(Source source, Filter filter, List<Expression> keyTests) {

    List<Field> fields = Reading.ofSelect(select, source).fields();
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
    return planning
        .scans()
        .tryFeed(
            Scan.of(source.dataset(), condition(filter, keyTests), new Scan.Projection(fields)),
            Source.columns(fields),
            left);
  }
}
