package io.hdstore.application.scan;

import static io.hdstore.application.scan.Sample.HOST;
import static io.hdstore.application.scan.Sample.HUGE;
import static io.hdstore.application.scan.Sample.KIND;
import static io.hdstore.application.scan.Sample.PATH;
import static io.hdstore.application.scan.Sample.PEER;
import static io.hdstore.application.scan.Sample.PORT;
import static io.hdstore.application.scan.Sample.SCHEMA;
import static io.hdstore.application.scan.Sample.SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.gather.Merger;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Measure.Aggregate;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Scans over several nodes give what one node with all the records would. */
class DividedScansTest {
  private static final long AMPLE = 1L << 28;
  private static final Sample SAMPLE = new Sample(3, 24_000, 300, 1100);
  private static final Scanner SCANNER =
      new Scanner(ForkJoinPool.commonPool(), 2, System::nanoTime);

  private final List<Scan> asked = new ArrayList<>();

  @Test
  void randomScansEqualANaiveEvaluation() {
    RandomScans scans = new RandomScans(Long.getLong("seed", 11), SAMPLE);
    int rounds = Integer.getInteger("rounds", 120);
    int declined = 0;
    for (int round = 0; round < rounds; round++) {
      try {
        check(scans.next(), 2 + round % 3, AMPLE);
      } catch (ScanDeclined e) {
        declined++;
      }
    }
    assertThat(declined).isLessThan(rounds / 4);
  }

  @Test
  void topGroupsAreExactWhateverTheListsShow() {
    Expression small =
        new Expression.Within(Expression.of(SIZE), ValueSet.of(Range.above(Value.of(0), true)));
    List<Measure> rankings =
        List.of(
            Measure.COUNT_ROWS,
            Measure.of(Aggregate.SUM, Expression.of(PORT)),
            Measure.of(Aggregate.SUM, Expression.of(SIZE)),
            new Measure(Aggregate.SUM, Expression.of(PORT), small),
            Measure.of(Aggregate.COUNT_DISTINCT, Expression.of(KIND)),
            Measure.of(Aggregate.COUNT_DISTINCT, Expression.of(PATH)));
    for (Measure ranking : rankings) {
      for (List<Field> keys : List.of(List.of(HOST), List.of(PATH), List.of(PEER, PORT))) {
        check(top(keys, ranking, 10), 2, AMPLE);
        check(top(keys, ranking, 150), 3, AMPLE);
      }
    }
  }

  @Test
  void topGroupsOfSkewedDataComeFromOneShortListOfEachNode() {
    check(top(List.of(HOST), Measure.COUNT_ROWS, 10), 2, AMPLE);
    assertThat(asked).singleElement().matches(scan -> scan.limit() < SAMPLE.records.size() / 10);
  }

  @Test
  void groupsThatOutgrowTheCallersBudgetAreDeclined() {
    var groups = new Scan.Aggregation(List.of(Expression.of(HUGE)), List.of(Measure.COUNT_ROWS));
    assertThatThrownBy(() -> check(Scan.of(SCHEMA, Expression.TRUE, groups), 2, 1 << 18))
        .isInstanceOf(ScanDeclined.class);
  }

  private static Scan top(List<Field> keys, Measure ranking, long limit) {
    List<Scan.SortKey> order = new ArrayList<>(List.of(new Scan.SortKey(keys.size(), true, false)));
    IntStream.range(0, keys.size()).forEach(key -> order.add(new Scan.SortKey(key, false, false)));
    var groups =
        new Scan.Aggregation(
            keys.stream().map(Expression::of).toList(),
            List.of(ranking, Measure.of(Aggregate.AVG, Expression.of(PORT))));
    return new Scan(SCHEMA, Expression.TRUE, groups, order, limit);
  }

  private void check(Scan scan, int nodes, long budget) {
    var context = new QueryContext(new QueryLifecycle(), AMPLE, true);
    Merger merger =
        new Merger(
            part -> {
              asked.add(part);
              return IntStream.range(0, nodes)
                  .mapToObj(node -> SCANNER.prepare(part, blocksOf(node, nodes), context))
                  .toList();
            },
            budget,
            true);
    SAMPLE.check(scan, merger.prepare(scan));
  }

  private static List<EncodedBlock> blocksOf(int node, int nodes) {
    return IntStream.iterate(node, block -> block < SAMPLE.blocks.size(), block -> block + nodes)
        .mapToObj(SAMPLE.blocks::get)
        .toList();
  }
}
