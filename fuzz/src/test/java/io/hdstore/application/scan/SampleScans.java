package io.hdstore.application.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A block with every coding and index, and scans of it. It lies in this package for {@link Sample}.
 */
public final class SampleScans {
  public static final Schema SCHEMA =
      Sample.SCHEMA.withIndexes(
          IndexSettings.DEFAULT.withStatistics(StatisticsChoice.of("size", List.of("kind"))));
  private static final Sample SAMPLE = new Sample(1, 1100, 240, 1100);
  public static final Rows ROWS = BlockDecoder.rows(SCHEMA, SAMPLE.blocks.getFirst());
  public static final EncodedBlock BLOCK =
      BlockEncoder.plan(SCHEMA, List.of(ROWS)).getFirst().encode();
  public static final List<Scan> SCANS = scans();
  private static final long MEMORY_BUDGET = 8 << 20;

  private SampleScans() {}

  /** Runs the scan on this thread, and says whether it was not declined. */
  public static boolean run(Scan scan, Block block) {
    var context = new QueryContext(new QueryLifecycle(), MEMORY_BUDGET, true);
    try (RowStream rows =
        new Scanner(Runnable::run, 1, System::nanoTime)
            .prepare(scan, List.of(block), context)
            .open()) {
      while (rows.next() != null) {}
      return true;
    } catch (ScanDeclined declined) {
      return false;
    }
  }

  private static List<Scan> scans() {
    List<Scan> scans = new ArrayList<>();
    Expression size = Expression.of(Sample.SIZE);
    for (List<Expression> keys :
        List.of(List.<Expression>of(), List.of(Expression.of(Sample.KIND)))) {
      for (Measure measure :
          List.of(
              Measure.of(Measure.Aggregate.SUM, size),
              Measure.of(Measure.Aggregate.DISTRIBUTION, size),
              Measure.of(Measure.Aggregate.TIMELINE, Expression.of(Sample.TIME)))) {
        scans.add(Scan.of(SCHEMA, Expression.TRUE, new Scan.Aggregation(keys, List.of(measure))));
      }
    }
    scans.add(
        Scan.of(
            SCHEMA,
            Expression.TRUE,
            new Scan.Aggregation(
                List.of(Expression.of(Sample.HOST)),
                List.of(Measure.COUNT_ROWS),
                List.of(new Scan.GroupTest(1, ValueSet.of(Range.above(Value.of(2), true)))))));
    for (Field field : SCHEMA.fields()) {
      Value value = Columns.value(ROWS.column(field.id()), field.kind(), 7);
      if (value != null) {
        Expression search =
            new Expression.Within(Expression.of(field), ValueSet.of(Range.of(value)));
        scans.add(Scan.of(SCHEMA, search, new Scan.Projection(List.of(field))));
      }
    }
    Stream.generate(new RandomScans(1, SAMPLE)::next).limit(30).forEach(scans::add);
    return scans.stream().filter(scan -> run(scan, BLOCK)).toList();
  }
}
