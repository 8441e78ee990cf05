package io.hdstore.domain.merging;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An aggregation as scans that each node can answer for its own rows. There is one for each
 * distinct count, with the counted value as a further key, and the first also has the other
 * measures in a form that adds up.
 */
public final class Division {
  private final Scan scan;
  private final List<Expression> keys;
  private final List<Measure> measures;
  private final List<Scan.GroupTest> having;
  private final List<Expression> distincts;
  private final List<Measure> partials;

  public Division(Scan scan, Scan.Aggregation aggregation) {
    this.scan = scan;
    keys = aggregation.keys();
    measures = aggregation.measures();
    having = aggregation.having();
    distincts =
        measures.stream()
            .filter(measure -> measure.aggregate() == Measure.Aggregate.COUNT_DISTINCT)
            .map(Measure::input)
            .distinct()
            .toList();
    partials =
        measures.stream().flatMap(measure -> partialsOf(measure).stream()).distinct().toList();
  }

  static List<Measure> partialsOf(Measure measure) {
    return switch (measure.aggregate()) {
      case COUNT, SUM, MIN, MAX, DISTRIBUTION, TIMELINE -> List.of(measure);
      case AVG ->
          List.of(
              new Measure(Measure.Aggregate.SUM, measure.argument(), measure.filter()),
              new Measure(Measure.Aggregate.COUNT, measure.argument(), measure.filter()));
      case COUNT_DISTINCT -> List.of();
      case QUANTILE_DISC, QUANTILE_CONT ->
          throw new ScanDeclined("exact quantiles do not merge across nodes");
    };
  }

  public Scan scan() {
    return scan;
  }

  public List<Scan> parts() {
    if (distincts.isEmpty()) {
      Scan.Aggregation groups = new Scan.Aggregation(keys, partials);
      return List.of(
          keysDecideTheLimit()
              ? new Scan(scan.dataset(), scan.filter(), groups, orderOfAllKeys(), scan.limit())
              : Scan.of(scan.dataset(), scan.filter(), groups));
    }
    List<Scan> parts = new ArrayList<>();
    for (Expression counted : distincts) {
      List<Expression> finer = Stream.concat(keys.stream(), Stream.of(counted)).toList();
      var groups = new Scan.Aggregation(finer, parts.isEmpty() ? partials : List.of());
      parts.add(Scan.of(scan.dataset(), scan.filter(), groups));
    }
    return parts;
  }

  /** The same for only the groups whose keys pass the condition. */
  public Division narrowedTo(Expression condition) {
    return new Division(scan.and(condition), new Scan.Aggregation(keys, measures, having));
  }

  List<Expression> keys() {
    return keys;
  }

  List<Measure> measures() {
    return measures;
  }

  /** No node can apply them, as each has only a part of a group. */
  List<Scan.GroupTest> having() {
    return having;
  }

  List<Expression> distincts() {
    return distincts;
  }

  List<Measure> partials() {
    return partials;
  }

  /** Then a group that is among the first of all is among the first on each node that has it. */
  private boolean keysDecideTheLimit() {
    return scan.limit() != Scan.NO_LIMIT
        && !keys.isEmpty()
        && having.isEmpty()
        && leadingKeys().size() == scan.order().size();
  }

  private List<Scan.SortKey> leadingKeys() {
    return scan.order().stream().takeWhile(key -> key.column() < keys.size()).toList();
  }

  /** The scan's order, with its ties broken in the same way everywhere. */
  private List<Scan.SortKey> orderOfAllKeys() {
    List<Scan.SortKey> order = new ArrayList<>(scan.order());
    for (int column = 0; column < keys.size(); column++) {
      order.add(new Scan.SortKey(column, false, false));
    }
    return order;
  }

  /** The order in which the merged groups are cut to the limit. */
  List<Scan.SortKey> finalOrder() {
    return distincts.isEmpty() && keysDecideTheLimit() ? orderOfAllKeys() : scan.order();
  }
}
