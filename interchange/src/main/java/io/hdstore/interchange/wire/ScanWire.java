package io.hdstore.interchange.wire;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.value.Kind;
import java.util.List;

/**
 * A scan as bytes: its filter, output, order and limit. Fields go by their IDs and the schema stays
 * behind, so the reader gives every field the meaning that it has in the reader's own.
 */
public final class ScanWire {
  /** The most bytes in a scan, a manifest or a verdict. */
  public static final int MAX_BYTES = 64 << 20;

  static final int MAX_DEPTH = 600;

  private ScanWire() {}

  /**
   * @throws ScanDeclined if an expression is nested too deeply
   */
  public static byte[] write(Scan scan) {
    WireWriter out = new WireWriter();
    ExpressionWriter expressions = new ExpressionWriter(out);
    expressions.write(scan.filter());
    out.flag(scan.output() instanceof Scan.Aggregation);
    switch (scan.output()) {
      case Scan.Projection(List<Field> fields) -> out.list(fields, field -> out.count(field.id()));
      case Scan.Aggregation(List<Expression> keys, List<Measure> measures, var having) -> {
        out.list(keys, expressions::write);
        out.list(
            measures,
            measure -> {
              out.tag(measure.aggregate());
              expressions.write(measure.argument());
              expressions.write(measure.filter());
              if (measure.fraction() != null) {
                out.number(measure.fraction().units());
              }
            });
        out.list(
            having,
            test -> {
              out.count(test.column());
              out.values(test.values());
            });
      }
    }
    out.list(
        scan.order(),
        key -> {
          out.count(key.column());
          out.flag(key.descending());
          out.flag(key.nullsFirst());
        });
    out.number(scan.limit());
    return out.toBytes();
  }

  public static Scan read(Schema dataset, byte[] bytes) {
    return WireReader.read(
        bytes,
        in -> {
          ExpressionReader expressions = new ExpressionReader(in, dataset);
          Expression filter = expressions.condition();
          Scan.Output output =
              in.flag()
                  ? aggregation(in, expressions)
                  : new Scan.Projection(in.list(expressions::field));
          List<Scan.SortKey> order =
              in.list(() -> new Scan.SortKey(in.count(), in.flag(), in.flag()));
          int columns = output.kinds().size();
          WireReader.require(
              order.stream().allMatch(key -> key.column() < columns),
              "it sorts by a column that it does not have");
          long limit = in.number();
          WireReader.require(limit >= 0, "its limit is negative");
          return new Scan(dataset, filter, output, order, limit);
        });
  }

  private static Scan.Output aggregation(WireReader in, ExpressionReader expressions) {
    List<Expression> keys = in.list(expressions::read);
    List<Measure> measures = in.list(() -> measure(in, expressions));
    List<Kind> kinds = new Scan.Aggregation(keys, measures).kinds();
    return new Scan.Aggregation(keys, measures, in.list(() -> groupTest(in, kinds)));
  }

  private static Scan.GroupTest groupTest(WireReader in, List<Kind> kinds) {
    int column = in.count();
    WireReader.require(column < kinds.size(), "it tests a column that it does not have");
    return new Scan.GroupTest(column, in.values(kinds.get(column)));
  }

  private static Measure measure(WireReader in, ExpressionReader expressions) {
    Measure.Aggregate aggregate = in.tag(Measure.Aggregate.values());
    return new Measure(
        aggregate,
        expressions.read(),
        expressions.condition(),
        aggregate.isQuantile() ? fraction(in.number()) : null);
  }

  private static Fraction fraction(long units) {
    WireReader.require(units >= 0 && units <= Fraction.UNITS, "a fraction is not from 0 to 1");
    return Fraction.ofUnits(units);
  }
}
