package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.FlowFunctions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.ScanGuard;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Narrows a dataset to its latest records in a statement that has no condition on its time. That is
 * told from the statement's words, so the answer does not depend on what can be pushed down.
 */
public final class Lookback {
  private static final List<String> CONDITIONS =
      List.of("where_clause", "having", "qualify", "condition");

  private final Duration span;
  private final Instant start;
  private final ScanGuard guard;
  private final Set<String> guarded = ConcurrentHashMap.newKeySet();
  private final Set<String> testedNames = new HashSet<>();
  private final Set<String> narrowed = Collections.synchronizedSet(new TreeSet<>());

  /**
   * @param span zero narrows nothing
   */
  public Lookback(Duration span, Instant now, ObjectNode query, ScanGuard guard) {
    this.guard = guard;
    this.span = span;
    this.start = now.minus(span);
    if (!span.isZero() || !guard.equals(ScanGuard.NONE)) {
      findTestedNames(Nodes.all(query));
    }
  }

  /** The session's guard has the first say, and a window from it counts as a condition on time. */
  public PreparedScan prepare(Scan scan, Query query) {
    return guard.prepare(
        scan,
        testsTime(scan.dataset()),
        admitted -> {
          if (admitted.filter().equals(scan.filter())) {
            return query.prepare(narrow(admitted));
          }
          guarded.add(scan.dataset().id());
          return query.prepare(admitted);
        });
  }

  private boolean testsTime(Schema dataset) {
    Field time = dataset.timeField();
    return time != null && testedNames.contains(Nodes.lower(time.name()));
  }

  private Scan narrow(Scan scan) {
    Schema dataset = scan.dataset();
    Field time = dataset.timeField();
    if (span.isZero() || time == null || testsTime(dataset)) {
      return scan;
    }
    // A plain integer has no unit to count seconds in.
    if (time.type() != ValueType.TIMESTAMP && time.type() != ValueType.DATETIME) {
      return scan;
    }
    long first = start.getEpochSecond() * (time.type() == ValueType.DATETIME ? 1_000_000 : 1);
    Expression recent =
        new Expression.Within(Expression.of(time), ValueSet.of(Range.above(Value.of(first), true)));
    narrowed.add(dataset.id());
    return scan.where(Logic.and(List.of(recent, scan.filter())));
  }

  boolean hasNarrowed(Schema dataset) {
    return narrowed.contains(dataset.id()) || guarded.contains(dataset.id());
  }

  List<String> notices() {
    return List.copyOf(narrowed).stream()
        .map(
            id ->
                "The statement has no condition on the time of %s, so HD_SQL_DEFAULT_LOOKBACK_SEC limits it to the last %s seconds"
                    .formatted(id, span.toSeconds()))
        .toList();
  }

  /** A condition on an alias is one on the columns behind it. */
  private void findTestedNames(List<ObjectNode> nodes) {
    Map<String, List<ObjectNode>> aliases = new HashMap<>();
    Deque<ObjectNode> tested = new ArrayDeque<>();
    for (ObjectNode node : nodes) {
      if (Nodes.function(node).equals(FlowFunctions.RATES)) {
        testedNames.add(FlowField.TIMESTAMP.field().name());
      }
      CONDITIONS.stream()
          .map(node::path)
          .filter(JsonNode::isObject)
          .map(ObjectNode.class::cast)
          .forEach(tested::add);
      for (ObjectNode item : Nodes.list(node, "select_list")) {
        aliases.computeIfAbsent(Nodes.lower(Nodes.alias(item)), _ -> new ArrayList<>()).add(item);
      }
    }
    while (!tested.isEmpty()) {
      for (ObjectNode node : Nodes.all(tested.pop())) {
        if (Nodes.is(node, "COLUMN_REF")) {
          String name = Nodes.lower(Nodes.columnPath(node).getLast());
          if (testedNames.add(name)) {
            tested.addAll(aliases.getOrDefault(name, List.of()));
          }
        }
      }
    }
  }
}
