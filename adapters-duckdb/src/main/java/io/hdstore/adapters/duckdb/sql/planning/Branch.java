package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.adapters.duckdb.sql.translation.Substitution;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * One SELECT of a UNION ALL. It answers the union's scans for its own rows.
 *
 * @param columns the union's fields by their IDs, as expressions over the dataset
 */
record Branch(Schema dataset, List<Expression> columns, Expression filter) {
  /**
   * @throws ScanDeclined if no scan of the dataset gives these rows
   */
  PreparedScan prepare(Scan scan, Function<Scan, PreparedScan> nodes) {
    Expression condition = condition(scan.filter());
    return switch (scan.output()) {
      case Scan.Projection rows -> records(scan, rows.fields(), condition, nodes);
      case Scan.Aggregation(List<Expression> keys, List<Measure> measures, var having) -> {
        var groups =
            new Scan.Aggregation(
                keys.stream().map(this::own).toList(),
                measures.stream().map(this::own).toList(),
                having);
        yield nodes.apply(new Scan(dataset, condition, groups, scan.order(), scan.limit()));
      }
    };
  }

  /** What a row of the dataset must pass to be in the union and pass its filter. */
  Expression condition(Expression unionsFilter) {
    return Logic.and(List.of(filter, own(unionsFilter)));
  }

  private Expression own(Expression expression) {
    return new Substitution(field -> columns.get(field.id())).apply(expression);
  }

  private Measure own(Measure measure) {
    Expression argument = own(measure.argument());
    if (measure.aggregate() == Measure.Aggregate.TIMELINE
        && TimeScale.of(argument) != TimeScale.of(measure.argument())) {
      throw new ScanDeclined("timelines of different scales do not merge");
    }
    return new Measure(measure.aggregate(), argument, own(measure.filter()), measure.fraction());
  }

  private PreparedScan records(
      Scan scan, List<Field> wanted, Expression condition, Function<Scan, PreparedScan> nodes) {
    List<Expression> shown = wanted.stream().map(field -> columns.get(field.id())).toList();
    if (!shown.stream().allMatch(Expression.Leaf.class::isInstance)) {
      throw new ScanDeclined("a scan of records computes no column");
    }
    Set<Field> read = new LinkedHashSet<>();
    shown.forEach(column -> Expression.collectFields(column, read));
    List<Field> fields = List.copyOf(read);
    List<Scan.SortKey> order = new ArrayList<>();
    for (Scan.SortKey key : scan.order()) {
      if (shown.get(key.column()) instanceof Expression.FieldValue(Field field)) {
        order.add(new Scan.SortKey(fields.indexOf(field), key.descending(), key.nullsFirst()));
      }
    }
    Scan own = new Scan(dataset, condition, new Scan.Projection(fields), order, scan.limit());
    return nodes
        .apply(own)
        .through(
            stream -> {
              Rows rows = stream.next();
              return rows == null
                  ? null
                  : new Rows(
                      rows.size(), shown.stream().map(it -> column(it, fields, rows)).toList());
            });
  }

  private static Column column(Expression leaf, List<Field> fields, Rows rows) {
    if (leaf instanceof Expression.FieldValue(Field field)) {
      return rows.column(fields.indexOf(field));
    }
    Value value = ((Expression.Constant) leaf).value();
    Column one = Columns.of(leaf.kind(), Collections.singletonList(value));
    return Columns.take(one, new int[rows.size()], rows.size());
  }
}
