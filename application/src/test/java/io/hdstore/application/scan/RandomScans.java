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

import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded scans of every shape over a {@link Sample}. */
final class RandomScans {
  private final Random random;
  private final Sample sample;

  RandomScans(long seed, Sample sample) {
    this.random = new Random(seed);
    this.sample = sample;
  }

  Scan next() {
    Expression filter = random.nextInt(3) == 0 ? Expression.TRUE : condition(2);
    Scan.Output output =
        random.nextInt(3) == 0 ? new Scan.Projection(some(1, 4, () -> pick(FIELDS))) : groups();
    int width =
        output instanceof Scan.Aggregation groups
            ? groups.keys().size() + groups.measures().size()
            : ((Scan.Projection) output).fields().size();
    if (random.nextBoolean()) {
      return Scan.of(SCHEMA, filter, output);
    }
    List<Integer> columns = new ArrayList<>(IntStream.range(0, width).boxed().toList());
    Collections.shuffle(columns, random);
    List<Scan.SortKey> order =
        columns.stream()
            .map(column -> new Scan.SortKey(column, random.nextBoolean(), random.nextBoolean()))
            .toList();
    return new Scan(SCHEMA, filter, output, order, pick(List.of(1L, 10L, 700L, Scan.NO_LIMIT)));
  }

  private Scan.Aggregation groups() {
    List<Expression> keys = some(0, 2, this::key);
    List<Measure> measures = some(1, 3, this::measure);
    List<Scan.GroupTest> having = new ArrayList<>();
    for (int i = 0; i < measures.size(); i++) {
      if (measures.get(i).kind() == Kind.WHOLE && random.nextInt(4) == 0) {
        Value bound = Value.of(pick(List.of(0, 1, 2, 30, 2000)));
        ValueSet above = ValueSet.of(Range.above(bound, random.nextBoolean()));
        having.add(
            new Scan.GroupTest(keys.size() + i, random.nextBoolean() ? above : above.complement()));
      }
    }
    return new Scan.Aggregation(keys, measures, having);
  }

  private Expression condition(int depth) {
    return switch (random.nextInt(depth == 0 ? 7 : 11)) {
      case 0 -> new Expression.IsNull(Expression.of(pick(FIELDS)));
      case 1 ->
          new Expression.Like(
              Expression.of(pick(List.of(LABEL, PATH))),
              pick(List.of("%1/_", "a%", "_", "%B%g", "/Files/4%", "/files/4%", "ab%g", "é%", "")),
              random.nextBoolean());
      case 2 -> new Expression.Compare(pick(List.of(Comparison.values())), number(1), number(1));
      case 3 ->
          new Expression.Within(
              number(2),
              ValueSet.of(Range.above(Value.of(random.nextInt(20) - 3L), random.nextBoolean())));
      case 4, 5, 6 -> fieldTest(pick(FIELDS.subList(0, 11)));
      case 7, 8 -> new Expression.Not(condition(depth - 1));
      case 9 -> new Expression.And(some(2, 3, () -> condition(depth - 1)));
      default -> new Expression.Or(some(2, 3, () -> condition(depth - 1)));
    };
  }

  private Expression fieldTest(Field field) {
    Supplier<Value> value =
        () ->
            Stream.generate(() -> pick(sample.records).get(field.id()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    ValueSet values =
        switch (random.nextInt(3)) {
          case 0 -> ValueSet.ofValues(some(1, pick(List.of(1, 5, 100)), value));
          case 1 -> ValueSet.of(Range.below(value.get(), random.nextBoolean()));
          default ->
              ValueSet.of(
                  some(
                      1,
                      3,
                      () ->
                          new Range(
                              value.get(),
                              random.nextBoolean(),
                              value.get(),
                              random.nextBoolean())));
        };
    return new Expression.Within(Expression.of(field), values);
  }

  private Expression number(int depth) {
    return switch (random.nextInt(depth == 0 ? 3 : 7)) {
      case 0 -> Expression.of(pick(List.of(-7L, 0L, 1L, 3L, 8L, 60L)));
      case 1, 2 -> Expression.of(pick(List.of(TIME, KIND, PORT, SIZE, UNSET)));
      case 3 -> new Expression.Choice(condition(0), number(depth - 1), number(depth - 1));
      default ->
          new Expression.Arithmetic(
              pick(List.of(Operator.values())), number(depth - 1), number(depth - 1));
    };
  }

  private Expression key() {
    Expression time = Expression.of(TIME);
    Expression width = Expression.of(pick(List.of(10L, 60L, 300L)));
    return switch (random.nextInt(10)) {
      case 0 ->
          new Expression.Arithmetic(
              Operator.SUBTRACT, time, new Expression.Arithmetic(Operator.REMAINDER, time, width));
      case 1 ->
          new Expression.Conversion(
              Converter.FLOOR,
              new Expression.Arithmetic(
                  Operator.DIVIDE,
                  new Expression.Conversion(Converter.TO_REAL, time),
                  Expression.of(120.0)));
      case 2 ->
          new Expression.Network(
              Expression.of(pick(List.of(HOST, PEER))), random.nextInt(33), random.nextInt(129));
      case 3 ->
          new Expression.Choice(
              condition(0),
              new Expression.Constant(Kind.BYTES, Value.of("ab")),
              random.nextBoolean()
                  ? Expression.of(LABEL)
                  : new Expression.Constant(Kind.BYTES, Value.of("z")));
      case 4 -> number(2);
      case 5, 6 -> Expression.of(pick(List.of(KIND, LABEL)));
      default -> Expression.of(pick(FIELDS));
    };
  }

  private Measure measure() {
    Measure.Aggregate aggregate =
        pick(List.copyOf(EnumSet.range(Measure.Aggregate.COUNT, Measure.Aggregate.AVG)));
    Expression argument =
        switch (aggregate) {
          case COUNT, COUNT_DISTINCT ->
              random.nextInt(3) == 0 ? Expression.TRUE : Expression.of(pick(FIELDS));
          default ->
              random.nextInt(3) == 0
                  ? number(2)
                  : Expression.of(pick(List.of(TIME, PORT, SIZE, HUGE, RATE, UNSET)));
        };
    return new Measure(
        aggregate,
        argument,
        random.nextInt(4) > 0
            ? Expression.TRUE
            : random.nextBoolean() ? fieldTest(KIND) : condition(1));
  }

  private <T> List<T> some(int least, int most, Supplier<T> maker) {
    return Stream.generate(maker).limit(random.nextInt(least, most + 1)).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
