package io.hdstore.application.scan;

import static io.hdstore.application.scan.Sample.FIELDS;
import static io.hdstore.application.scan.Sample.HOST;
import static io.hdstore.application.scan.Sample.HUGE;
import static io.hdstore.application.scan.Sample.KIND;
import static io.hdstore.application.scan.Sample.LABEL;
import static io.hdstore.application.scan.Sample.PATH;
import static io.hdstore.application.scan.Sample.PEER;
import static io.hdstore.application.scan.Sample.PORT;
import static io.hdstore.application.scan.Sample.RATE;
import static io.hdstore.application.scan.Sample.SCHEMA;
import static io.hdstore.application.scan.Sample.SIZE;
import static io.hdstore.application.scan.Sample.TIME;
import static io.hdstore.application.scan.Sample.UNSET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScannerTest {
  private static final long AMPLE = 1L << 28;
  private static final Sample DENSE = new Sample(1, 24_000, 300, 11_000);

  private final Scanner scanner = new Scanner(ForkJoinPool.commonPool(), 3, System::nanoTime);

  @ParameterizedTest
  @CsvSource({"24000, 300, 11000", "3000, 900, 97", "6000, 400000, 4000"})
  void randomScansEqualANaiveEvaluation(int rows, int seconds, int blockRows) {
    long seed = Long.getLong("seed", 7);
    Sample sample = new Sample(seed, rows, seconds, blockRows);
    RandomScans scans = new RandomScans(seed, sample);
    int rounds = Integer.getInteger("rounds", 120);
    int declined = 0;
    for (int round = 0; round < rounds; round++) {
      try {
        check(sample, scans.next(), AMPLE);
      } catch (ScanDeclined e) {
        declined++;
      }
    }
    assertThat(declined).isLessThan(rounds / 4);
  }

  @Test
  void groupsOfABlocksCodesAreTheGroupsOfItsRows() {
    Expression label = Expression.of(LABEL);
    Expression size = Expression.of(SIZE);
    Expression tenSeconds =
        new Expression.Arithmetic(Operator.FLOOR_DIVIDE, Expression.of(TIME), Expression.of(10));
    Expression named =
        new Expression.Choice(
            new Expression.IsNull(label),
            new Expression.Constant(Kind.BYTES, Value.of("ab")),
            label);
    Expression third = new Expression.Arithmetic(Operator.REMAINDER, size, Expression.of(3));
    List<Measure> measures =
        List.of(
            Measure.of(Measure.Aggregate.SUM, size),
            Measure.of(Measure.Aggregate.MIN, Expression.of(RATE)),
            Measure.of(Measure.Aggregate.COUNT_DISTINCT, Expression.of(KIND)));
    Expression someRows =
        new Expression.Within(Expression.of(PORT), ValueSet.of(Range.above(Value.of(100), true)));
    for (List<Expression> keys :
        List.of(
            List.of(label, tenSeconds),
            List.of(third, named, label),
            List.of(Expression.of(UNSET), label, Expression.of(KIND)))) {
      check(DENSE, Scan.of(SCHEMA, someRows, new Scan.Aggregation(keys, measures)), AMPLE);
    }
  }

  @Test
  void aNumberInThePlaceOfAConditionIsDeclined() {
    Expression port = Expression.of(PORT);
    Stream<Scan.Aggregation> byKey =
        Stream.of(
                new Expression.Not(port),
                new Expression.And(List.of(port, Expression.TRUE)),
                new Expression.Or(List.of(Expression.FALSE, port)),
                new Expression.Choice(port, Expression.of(1), Expression.of(2)))
            .map(key -> new Scan.Aggregation(List.of(key), List.of(Measure.COUNT_ROWS)));
    Measure filtered = new Measure(Measure.Aggregate.SUM, port, port, null);
    Expression sum = new Expression.Arithmetic(Operator.ADD, port, port);

    Stream.concat(
            Stream.concat(byKey, Stream.of(new Scan.Aggregation(List.of(), List.of(filtered))))
                .map(groups -> Scan.of(SCHEMA, Expression.TRUE, groups)),
            Stream.of(Scan.of(SCHEMA, sum, new Scan.Projection(List.of(PORT)))))
        .forEach(
            scan ->
                assertThatThrownBy(() -> check(DENSE, scan, AMPLE))
                    .as("%s", scan)
                    .isInstanceOf(ScanDeclined.class)
                    .hasMessageContaining("neither true nor false"));
  }

  @Test
  void eachKindOfIndexRemovesBlocks() {
    int blocks = DENSE.blocks.size();
    assertThat(count(TIME, Range.above(Value.of(1000), true)).skippedByWindow()).isEqualTo(blocks);
    assertThat(count(PORT, Range.above(Value.of(6000), true)).skippedByBounds()).isEqualTo(blocks);
    assertThat(count(PORT, Range.of(Value.of(1001))).skippedByValues())
        .as("ports are even")
        .isEqualTo(blocks);
    assertThat(count(LABEL, Range.of(Value.of("b"))).skippedByValues()).isEqualTo(blocks);
    assertThat(count(HOST, Range.of(Value.Address.ipv4(0x0b000000))).skippedByBloom())
        .isEqualTo(blocks);
  }

  @Test
  void aLimitedOrderSkipsBlocksByTheirBounds() {
    Scan latest =
        new Scan(
            SCHEMA,
            Expression.TRUE,
            new Scan.Projection(List.of(TIME)),
            List.of(new Scan.SortKey(0, true, false)),
            5);
    assertThat(check(DENSE, latest, AMPLE).skippedByLimit()).isEqualTo(DENSE.blocks.size() - 1L);
  }

  @Test
  void aDashboardQueryReadsNoRows() {
    Expression minute =
        new Expression.Arithmetic(Operator.FLOOR_DIVIDE, Expression.of(TIME), Expression.of(60));
    Expression bits =
        new Expression.Arithmetic(Operator.MULTIPLY, Expression.of(SIZE), Expression.of(8));
    List<Measure> measures =
        List.of(
            Measure.COUNT_ROWS,
            Measure.of(Measure.Aggregate.SUM, bits),
            Measure.of(Measure.Aggregate.AVG, Expression.of(RATE)),
            Measure.of(Measure.Aggregate.MAX, Expression.of(TIME)));
    ScanStats stats =
        check(
            DENSE,
            Scan.of(
                SCHEMA,
                Expression.TRUE,
                new Scan.Aggregation(List.of(minute, Expression.of(KIND)), measures)),
            AMPLE);
    assertThat(stats.summarized()).isEqualTo(DENSE.blocks.size());
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 18, 1L << 20, 1L << 22})
  void groupsThatOutgrowTheBudgetAreStillExact(long budget) {
    List<Expression> keys = List.of(Expression.of(HUGE), Expression.of(HOST));
    List<Measure> measures =
        List.of(
            Measure.of(Measure.Aggregate.SUM, Expression.of(HUGE)),
            Measure.of(Measure.Aggregate.COUNT_DISTINCT, Expression.of(PORT)));
    Scan.Aggregation groups = new Scan.Aggregation(keys, measures);
    assertThat(check(DENSE, Scan.of(SCHEMA, Expression.TRUE, groups), budget).rowsReturned())
        .isEqualTo(DENSE.records.size());
    check(
        DENSE,
        new Scan(SCHEMA, Expression.TRUE, groups, List.of(new Scan.SortKey(2, true, false)), 3),
        4 * budget);
    check(
        DENSE,
        Scan.of(
            SCHEMA, Expression.TRUE, new Scan.Aggregation(List.of(Expression.of(HOST)), measures)),
        budget);
  }

  @Test
  void theGreatestOfManyGroupsAreExactWhetherOrNotTheyStandOut() {
    Expression positive =
        new Expression.Arithmetic(
            Operator.BIT_AND, Expression.of(SIZE), Expression.of(Long.MAX_VALUE >> 40));
    Expression heavyTailed =
        new Expression.Arithmetic(Operator.ADD, Expression.of(SIZE), Expression.of(3));
    for (Measure ranking :
        List.of(
            Measure.COUNT_ROWS,
            Measure.of(Measure.Aggregate.SUM, heavyTailed),
            Measure.of(Measure.Aggregate.SUM, positive),
            Measure.of(Measure.Aggregate.SUM, Expression.of(SIZE)))) {
      for (List<Field> keys : List.of(List.of(HOST), List.of(Sample.PATH, Sample.PEER))) {
        List<Scan.SortKey> order =
            new ArrayList<>(List.of(new Scan.SortKey(keys.size(), true, false)));
        IntStream.range(0, keys.size())
            .forEach(key -> order.add(new Scan.SortKey(key, false, false)));
        var groups =
            new Scan.Aggregation(
                keys.stream().map(Expression::of).toList(),
                List.of(ranking, Measure.of(Measure.Aggregate.MAX, Expression.of(PORT))));
        for (long limit : List.of(3, 400)) {
          check(DENSE, new Scan(SCHEMA, Expression.TRUE, groups, order, limit), AMPLE);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a%", "ab", "abc%h", "a_", "é%", "%B%", "/files/49%", "/files/4_/é"})
  void aPatternAndItsOppositeSelectWhatMatchingEachRowWould(String pattern) {
    for (boolean anyCase : List.of(false, true)) {
      Field field = pattern.startsWith("/") ? PATH : LABEL;
      Expression like = new Expression.Like(Expression.of(field), pattern, anyCase);
      count(like);
      count(new Expression.Not(like));
    }
  }

  @Test
  void aPrefixRemovesBlocksByTheirBounds() {
    assertThat(count(new Expression.Like(Expression.of(PATH), "/other/%é", false)).scanned())
        .isZero();
  }

  @ParameterizedTest
  @ValueSource(longs = {1L << 21, AMPLE})
  void distinctCountsByAStringLeaveTheOtherMeasuresWhole(long budget) {
    Expression filter = new Expression.Not(new Expression.IsNull(Expression.of(KIND)));
    for (Field key : List.of(LABEL, PATH)) {
      for (Field counted : List.of(LABEL, RATE, UNSET)) {
        List<Measure> measures =
            List.of(
                Measure.of(Measure.Aggregate.COUNT_DISTINCT, Expression.of(counted)),
                Measure.COUNT_ROWS,
                Measure.of(Measure.Aggregate.MIN, Expression.of(SIZE)),
                Measure.of(Measure.Aggregate.COUNT_DISTINCT, Expression.of(SIZE)));
        Scan.Aggregation groups = new Scan.Aggregation(List.of(Expression.of(key)), measures);
        check(DENSE, Scan.of(SCHEMA, filter, groups), budget);
      }
    }
  }

  @Test
  void addressesAreOrderedInOneRowAsInAll() {
    Expression less =
        new Expression.Compare(Comparison.LESS, Expression.of(HOST), Expression.of(PEER));
    count(less);
    for (List<Value> record : DENSE.records.subList(23_980, 24_000)) {
      ValueSet only = ValueSet.of(Range.of(record.get(HUGE.id())));
      count(new Expression.And(List.of(new Expression.Within(Expression.of(HUGE), only), less)));
    }
  }

  @Test
  void groupsThatReachAFloorAreExactWhereverItLies() {
    Measure ports = Measure.of(Measure.Aggregate.SUM, Expression.of(PORT));
    List<Measure> measures = List.of(Measure.COUNT_ROWS, ports);
    List<Expression> keys = List.of(Expression.of(HOST));
    var byPorts = List.of(new Scan.SortKey(2, true, false), new Scan.SortKey(0, false, false));
    for (long floor : List.of(2, 24, 100, 200_000, 1_000_000_000)) {
      var reaching = ValueSet.of(Range.above(Value.of(floor), true));
      var having = List.of(new Scan.GroupTest(floor > 100 ? 2 : 1, reaching));
      var groups = new Scan.Aggregation(keys, measures, having);
      check(DENSE, Scan.of(SCHEMA, Expression.TRUE, groups), AMPLE);
      check(DENSE, new Scan(SCHEMA, Expression.TRUE, groups, byPorts, 20), AMPLE);
    }
  }

  @Test
  void comparingStringsInAFilterNeedsNoBudget() {
    Field text = Sample.PATH;
    List<Value> wide =
        IntStream.range(0, 3000).<Value>mapToObj(i -> Value.of((i + "-").repeat(1000))).toList();
    Schema schema = Schema.byTime("wide", List.of(TIME, text), TIME);
    Rows rows = Rows.of(Column.Longs.of(new long[wide.size()]), Columns.of(Kind.BYTES, wide));
    List<EncodedBlock> blocks =
        BlockEncoder.plan(schema, List.of(rows), 500).stream()
            .map(BlockEncoder.Plan::encode)
            .toList();
    Expression same =
        new Expression.Compare(Comparison.EQUAL, Expression.of(text), Expression.of(text));
    PreparedScan scan =
        scanner.prepare(
            Scan.of(schema, same, new Scan.Projection(List.of())),
            blocks,
            new QueryContext(new QueryLifecycle(), 1, true));
    RowStream stream = scan.open();
    assertThat(Stream.generate(stream::next).takeWhile(Objects::nonNull).mapToInt(Rows::size).sum())
        .isEqualTo(wide.size());
  }

  @Test
  void declinesArithmeticThatMightOverflow() {
    Expression doubled =
        new Expression.Arithmetic(Operator.ADD, Expression.of(HUGE), Expression.of(HUGE));
    Expression narrowed = new Expression.Checked(Expression.of(PORT), 0, 255);
    for (Expression key : List.of(doubled, narrowed)) {
      Scan scan = Scan.of(SCHEMA, Expression.TRUE, new Scan.Aggregation(List.of(key), List.of()));
      assertThatThrownBy(() -> check(DENSE, scan, AMPLE)).isInstanceOf(ScanDeclined.class);
    }
  }

  @Test
  void aCancelledScanReadsNoBlock() {
    QueryLifecycle lifecycle = new QueryLifecycle();
    PreparedScan scan =
        scanner.prepare(
            Scan.of(SCHEMA, Expression.TRUE, new Scan.Projection(FIELDS)),
            DENSE.blocks,
            new QueryContext(lifecycle, AMPLE, true));
    lifecycle.cancel();
    assertThatThrownBy(scan.open()::next)
        .isInstanceOf(HdException.class)
        .hasMessageContaining("cancelled");
    assertThat(scan.stats().scanned()).isZero();
  }

  @Test
  void derivedChunksCanBeMadeAgain() {
    for (EncodedBlock block : DENSE.blocks) {
      Map<ChunkKey, byte[]> derived = BlockEncoder.derive(SCHEMA, block);
      assertThat(derived.keySet())
          .containsExactlyElementsOf(
              block.chunks().keySet().stream().filter(ChunkKey::isDerived).toList());
      derived.forEach((key, bytes) -> assertThat(bytes).isEqualTo(block.chunks().get(key)));
    }
  }

  private ScanStats count(Field field, Range range) {
    return count(new Expression.Within(Expression.of(field), ValueSet.of(range)));
  }

  private ScanStats count(Expression filter) {
    return check(
        DENSE,
        Scan.of(SCHEMA, filter, new Scan.Aggregation(List.of(), List.of(Measure.COUNT_ROWS))),
        AMPLE);
  }

  private ScanStats check(Sample sample, Scan scan, long budget) {
    return sample.check(
        scan,
        scanner.prepare(scan, sample.blocks, new QueryContext(new QueryLifecycle(), budget, true)));
  }
}
