package io.hdstore.domain.batch;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ManifestTest {
  private static final Field TIME = new Field(0, "t", ValueType.TIMESTAMP, false);
  private static final Field PORT = new Field(1, "port", ValueType.UINT16, false);
  private static final Schema FLOWS = Schema.byTime("flows", List.of(TIME, PORT), TIME);

  @Test
  void aWindowIsTheWholeBatchesThatTheFilterTouches() {
    Expression open = within(TIME, new Range(Value.of(59), false, Value.of(180), false));
    Expression port = within(PORT, Range.of(Value.of(22)));
    assertThat(window(new Expression.And(List.of(open, port)))).containsExactly(span(60, 180));
    assertThat(window(new Expression.Or(List.of(open, port)))).containsExactly(Range.ALL);
    assertThat(window(within(TIME, new Range(Value.of(5), false, Value.of(6), false)))).isEmpty();
  }

  @Test
  void negationReachesTheLeaves() {
    Expression outside =
        new Expression.Or(
            List.of(
                within(TIME, Range.below(Value.of(-1), false)),
                within(TIME, Range.above(Value.of(60), true)),
                within(PORT, Range.of(Value.of(22)))));
    assertThat(window(new Expression.Not(outside))).containsExactly(span(-60, 60));
  }

  @Test
  void aWindowOfAnyLengthIsAFewRanges() {
    Value far = new Value.Whole(Long.MAX_VALUE, -1);
    assertThat(window(within(TIME, Range.closed(Value.of(0), far)))).hasSize(1);
    Manifest manifest = Manifest.of(FLOWS, ValueSet.of(span(0, 60L << 50)), stored(70, 130, 600));
    assertThat(manifest.found().ranges()).containsExactly(span(60, 180), span(600, 660));
    assertThat(manifest.missing().ranges()).hasSize(3);
    assertThat(manifest.missingCount()).isEqualTo((1L << 50) - 3);
  }

  @Test
  void anOpenWindowEndsAtTheOutermostBatches() {
    Manifest manifest = Manifest.of(FLOWS, ValueSet.ALL, stored(0, 200));
    assertThat(manifest.foundCount()).isEqualTo(2);
    assertThat(manifest.missing().ranges()).containsExactly(span(60, 180));
  }

  private static ValueSet stored(long... times) {
    return ValueSet.of(
        LongStream.of(times).mapToObj(time -> Batches.holding(FLOWS, Value.of(time))).toList());
  }

  private static List<Range> window(Expression filter) {
    return Batches.window(FLOWS, filter).ranges();
  }

  private static Expression within(Field field, Range range) {
    return new Expression.Within(Expression.of(field), ValueSet.of(range));
  }

  private static Range span(long from, long to) {
    return new Range(Value.of(from), true, Value.of(to), false);
  }
}
