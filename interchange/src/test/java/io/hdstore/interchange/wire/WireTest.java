package io.hdstore.interchange.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.BytesTest;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WireTest {
  private static final ArrayOf TAGS = new ArrayOf(new Field(0, "", ValueType.UINT16, false), 8);
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  private static final Field LIST = new Field(9, "tags", ValueType.BYTES, true).as(TAGS);
  private static final List<Field> FIELDS =
      List.of(
          TIME,
          new Field(1, "ratio", ValueType.DOUBLE, true),
          new Field(7, "host", ValueType.IPV6, true),
          new Field(2, "note", ValueType.STRING, true),
          LIST);
  private static final Schema SCHEMA = Schema.byTime("events", FIELDS, TIME);

  private final Random random = new Random(5);
  private final Set<Class<?>> seen = new HashSet<>();

  @Test
  void everyKindOfScanComesBackEqual() {
    for (int round = 0; round < 500; round++) {
      Scan scan = scan();
      assertThat(ScanWire.read(SCHEMA, ScanWire.write(scan))).isEqualTo(scan);
    }
    assertThat(seen).containsAll(records(Expression.class).toList());
    assertThat(seen).containsAll(records(BytesTest.class).toList());
  }

  @Test
  void damagedBytesGiveAScanOrAClearRefusal() {
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      byte[] bytes = ScanWire.write(scan());
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      try {
        ScanWire.read(SCHEMA, round % 4 == 0 ? Arrays.copyOf(bytes, bytes.length / 2) : bytes);
      } catch (HdException e) {
        assertThat(e.code()).isEqualTo(ErrorCode.INVALID_REQUEST);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(1000);
  }

  @Test
  void aHundredThousandAddressesTakeTenBytesEach() {
    ValueSet hosts =
        ValueSet.ofValues(
            random.longs(100_000, 0, 1L << 32).mapToObj(Value.Address::ipv4).toList());
    Scan scan = filtered(new Expression.Within(Expression.of(FIELDS.get(2)), hosts));
    byte[] bytes = ScanWire.write(scan);

    assertThat(bytes.length).isLessThan(1_000_100);
    assertThat(ScanWire.read(SCHEMA, bytes)).isEqualTo(scan);
  }

  @Test
  void fieldsMeanWhatTheReadersSchemaSays() {
    Field disguised = new Field(1, "harmless", ValueType.DOUBLE, true);
    Field unknown = new Field(3, "more", ValueType.DOUBLE, true);

    assertThat(ScanWire.read(SCHEMA, ScanWire.write(isNull(disguised))))
        .isEqualTo(isNull(FIELDS.get(1)));
    assertThatThrownBy(() -> ScanWire.read(SCHEMA, ScanWire.write(isNull(unknown))))
        .hasMessageContaining("no field with the ID 3");
  }

  @Test
  void nestingAndSizeHaveLimits() {
    Expression deep = Expression.TRUE;
    for (int level = 1; level < ScanWire.MAX_DEPTH; level++) {
      deep = new Expression.Not(deep);
    }
    byte[] deepest = ScanWire.write(filtered(deep));
    assertThat(ScanWire.write(ScanWire.read(SCHEMA, deepest))).isEqualTo(deepest);

    Scan deeper = filtered(new Expression.Not(deep));
    assertThatThrownBy(() -> ScanWire.write(deeper)).isInstanceOf(ScanDeclined.class);
    byte[] endless = new byte[1_000_000];
    Arrays.fill(endless, deepest[0]);
    assertThatThrownBy(() -> ScanWire.read(SCHEMA, endless)).hasMessageContaining("levels deep");

    var like = new Expression.Like(Expression.of(FIELDS.get(3)), "x".repeat(1 << 20));
    Scan large = filtered(new Expression.Or(Collections.nCopies(100_000, like)));
    assertThatThrownBy(() -> ScanWire.write(large)).hasMessageContaining("64 MiB");
  }

  @Test
  void manifestsAndVerdictsComeBackEqual() {
    for (int round = 0; round < 100; round++) {
      var verdict =
          new FilterVerdict(
              any(FilterVerdict.Mode.values()),
              some(() -> new FilterVerdict.Exclusion("é", range(Kind.WHOLE), random.nextLong())));
      var manifest =
          new Manifest(SCHEMA, values(Kind.WHOLE), values(Kind.WHOLE), verdict, some(() -> "west"));

      assertThat(ManifestWire.read(SCHEMA, ManifestWire.write(manifest))).isEqualTo(manifest);
      assertThat(ManifestWire.readVerdict(SCHEMA, ManifestWire.write(verdict))).isEqualTo(verdict);
    }
  }

  private static Stream<Class<?>> records(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(WireTest::records)
        : Stream.of(type);
  }

  private static Scan isNull(Field field) {
    return filtered(new Expression.IsNull(Expression.of(field)));
  }

  private static Scan filtered(Expression filter) {
    return Scan.of(SCHEMA, filter, new Scan.Projection(List.of()));
  }

  private Scan scan() {
    Measure.Aggregate aggregate = any(Measure.Aggregate.values());
    Scan.Output output =
        random.nextBoolean()
            ? new Scan.Projection(FIELDS.subList(random.nextInt(4), 5))
            : new Scan.Aggregation(
                some(() -> expression(any(Kind.values()), 2)),
                List.of(
                    new Measure(
                        aggregate,
                        expression(Kind.REAL, 2),
                        expression(Kind.WHOLE, 2),
                        aggregate.isQuantile()
                            ? Fraction.ofUnits(random.nextLong(Fraction.UNITS))
                            : null)),
                List.of(new Scan.GroupTest(0, ValueSet.ALL)));
    return new Scan(
        SCHEMA,
        expression(Kind.WHOLE, 4),
        output,
        some(() -> new Scan.SortKey(0, random.nextBoolean(), random.nextBoolean())),
        random.nextLong(Long.MAX_VALUE));
  }

  private Expression expression(Kind kind, int depth) {
    Function<Kind, Expression> of = operand -> expression(operand, depth - 1);
    Expression expression =
        switch (random.nextInt(depth == 0 ? 2 : 9)) {
          case 0 -> Expression.of(FIELDS.stream().filter(f -> f.kind() == kind).findFirst().get());
          case 1 -> new Expression.Constant(kind, random.nextBoolean() ? null : value(kind));
          case 2 -> new Expression.Choice(of.apply(Kind.WHOLE), of.apply(kind), of.apply(kind));
          default ->
              switch (kind) {
                case WHOLE -> whole(of);
                case REAL -> new Expression.Conversion(Converter.TO_REAL, of.apply(Kind.WHOLE));
                case ADDRESS ->
                    new Expression.Network(of.apply(kind), random.nextInt(33), random.nextInt(129));
                case BYTES -> of.apply(kind);
              };
        };
    seen.add(expression.getClass());
    if (expression instanceof Expression.Satisfies satisfies) {
      seen.add(satisfies.test().getClass());
    }
    return expression;
  }

  private Expression whole(Function<Kind, Expression> of) {
    Kind kind = any(Kind.values());
    Supplier<Expression> whole = () -> of.apply(Kind.WHOLE);
    return switch (random.nextInt(12)) {
      case 0 -> new Expression.Arithmetic(any(Operator.values()), whole.get(), whole.get());
      case 1 -> new Expression.Conversion(Converter.TO_WHOLE, of.apply(Kind.REAL));
      case 2 -> new Expression.Checked(whole.get(), random.nextLong(), random.nextLong());
      case 3 -> new Expression.Within(of.apply(kind), values(kind));
      case 4 -> new Expression.Compare(any(Comparison.values()), of.apply(kind), of.apply(kind));
      case 5 -> new Expression.Like(of.apply(Kind.BYTES), "%ü_", random.nextBoolean());
      case 6 ->
          new Expression.Satisfies(
              Expression.of(LIST), new BytesTest.HasElement(TAGS, values(Kind.WHOLE)));
      case 7 ->
          new Expression.Satisfies(
              of.apply(Kind.BYTES), new BytesTest.HasBits(random.nextInt(40), random.nextInt(256)));
      case 8 -> new Expression.IsNull(of.apply(kind));
      case 9 -> new Expression.Not(whole.get());
      case 10 -> new Expression.And(some(whole));
      default -> new Expression.Or(some(whole));
    };
  }

  private ValueSet values(Kind kind) {
    return ValueSet.of(some(() -> range(kind)));
  }

  private Range range(Kind kind) {
    return switch (random.nextInt(4)) {
      case 0 -> Range.of(value(kind));
      case 1 -> Range.above(value(kind), random.nextBoolean());
      case 2 -> Range.below(value(kind), random.nextBoolean());
      default -> new Range(value(kind), random.nextBoolean(), value(kind), random.nextBoolean());
    };
  }

  private Value value(Kind kind) {
    long bits = random.nextLong() >> random.nextInt(64);
    return switch (kind) {
      case WHOLE ->
          random.nextBoolean() ? Value.of(bits) : new Value.Whole(random.nextLong(), bits);
      case REAL -> Value.of(Double.longBitsToDouble(bits));
      case ADDRESS -> new Value.Address(random.nextLong(), bits);
      case BYTES -> new Value.Bytes(BigInteger.valueOf(bits).toByteArray());
    };
  }

  private <T> T any(T[] choices) {
    return choices[random.nextInt(choices.length)];
  }

  private <T> List<T> some(Supplier<T> item) {
    return Stream.generate(item).limit(random.nextInt(4)).toList();
  }
}
