package io.hdstore.application.scan;

import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers a scan one record at a time, with none of the engine's code. */
final class Naive {
  private Naive() {}

  static List<List<Value>> answer(Scan scan, List<List<Value>> records) {
    Stream<List<Value>> kept = records.stream().filter(record -> holds(scan.filter(), record));
    Stream<List<Value>> rows =
        switch (scan.output()) {
          case Scan.Projection projection ->
              kept.map(
                  record ->
                      projection.fields().stream().map(field -> record.get(field.id())).toList());
          case Scan.Aggregation aggregation -> aggregate(aggregation, kept);
        };
    return rows.sorted(order(scan.order())).limit(scan.limit()).toList();
  }

  static Comparator<List<Value>> order(List<Scan.SortKey> keys) {
    Comparator<List<Value>> order = (_, _) -> 0;
    for (Scan.SortKey key : keys) {
      Comparator<Value> values =
          key.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
      order =
          order.thenComparing(
              row -> row.get(key.column()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }

  private static Stream<List<Value>> aggregate(
      Scan.Aggregation aggregation, Stream<List<Value>> records) {
    Map<List<Value>, List<List<Value>>> groups =
        new HashMap<>(
            records.collect(
                Collectors.groupingBy(
                    record ->
                        aggregation.keys().stream().map(key -> value(key, record)).toList())));
    if (aggregation.keys().isEmpty()) {
      groups.putIfAbsent(List.of(), List.of());
    }
    return groups.entrySet().stream()
        .map(
            group ->
                Stream.concat(
                        group.getKey().stream(),
                        aggregation.measures().stream()
                            .map(measure -> measure(measure, group.getValue())))
                    .toList())
        .filter(row -> aggregation.having().stream().allMatch(test -> passes(test, row)));
  }

  private static boolean passes(Scan.GroupTest test, List<Value> row) {
    return row.get(test.column()) != null && test.values().contains(row.get(test.column()));
  }

  private static Value measure(Measure measure, List<List<Value>> records) {
    List<Value> values =
        records.stream()
            .filter(record -> holds(measure.filter(), record))
            .map(record -> value(measure.argument(), record))
            .filter(Objects::nonNull)
            .toList();
    boolean real = measure.argument().kind() == Kind.REAL;
    return switch (measure.aggregate()) {
      case DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT ->
          throw new AssertionError("No random scan has one");
      case COUNT -> Value.of(values.size());
      case COUNT_DISTINCT -> Value.of(values.stream().distinct().count());
      case MIN -> values.stream().min(Comparator.naturalOrder()).orElse(null);
      case MAX -> values.stream().max(Comparator.naturalOrder()).orElse(null);
      case SUM ->
          values.isEmpty() ? null : real ? Value.of(realSum(values)) : Value.Whole.of(sum(values));
      case AVG ->
          values.isEmpty()
              ? null
              : Value.of(
                  real
                      ? realSum(values) / values.size()
                      : new BigDecimal(sum(values))
                          .divide(BigDecimal.valueOf(values.size()), new MathContext(60))
                          .doubleValue());
    };
  }

  private static double realSum(List<Value> values) {
    return values.stream().mapToDouble(Naive::real).sum();
  }

  private static BigInteger sum(List<Value> values) {
    return values.stream()
        .map(value -> ((Value.Whole) value).toBigInteger())
        .reduce(BigInteger.ZERO, BigInteger::add);
  }

  private static boolean holds(Expression condition, List<Value> record) {
    return Value.of(true).equals(value(condition, record));
  }

  private static Value value(Expression expression, List<Value> record) {
    List<Value> operands =
        expression.operands().stream().map(operand -> value(operand, record)).toList();
    boolean anyNull = operands.stream().anyMatch(Objects::isNull);
    return switch (expression) {
      case Expression.FieldValue field -> record.get(field.field().id());
      case Expression.Constant constant -> constant.value();
      case Expression.Choice _ -> operands.get(Value.of(true).equals(operands.getFirst()) ? 1 : 2);
      case Expression.Satisfies _ -> throw new AssertionError("No random scan has one");
      case Expression.IsNull _ -> Value.of(anyNull);
      case Expression.And _ ->
          operands.stream().anyMatch(Value.of(false)::equals)
              ? Value.of(false)
              : anyNull ? null : Value.of(true);
      case Expression.Or _ ->
          operands.stream().anyMatch(Value.of(true)::equals)
              ? Value.of(true)
              : anyNull ? null : Value.of(false);
      default -> anyNull ? null : strict(expression, operands.getFirst(), operands.getLast());
    };
  }

  private static Value strict(Expression expression, Value first, Value last) {
    return switch (expression) {
      case Expression.Not _ -> Value.of(whole(first) == 0);
      case Expression.Within within ->
          Value.of(
              within.values().ranges().stream()
                  .anyMatch(range -> !range.startsAfter(first) && !range.endsBefore(first)));
      case Expression.Compare compare ->
          Value.of(
              compare.comparison() == Comparison.EQUAL
                  ? first.compareTo(last) == 0
                  : first.compareTo(last) < 0);
      case Expression.Like like ->
          Value.of(
              first
                  .toString()
                  .matches(
                      (like.anyCase() ? "(?i)" : "")
                          + like.pattern().replace("_", ".").replace("%", ".*")));
      case Expression.Network network ->
          Addresses.networkOf((Value.Address) first, network.ipv4Prefix(), network.ipv6Prefix());
      case Expression.Conversion conversion ->
          conversion.converter() == Converter.TO_REAL
              ? Value.of((double) whole(first))
              : Value.of(Math.floor(real(first)));
      case Expression.Arithmetic arithmetic when arithmetic.kind() == Kind.REAL ->
          Value.of(real(first) / real(last));
      case Expression.Arithmetic arithmetic ->
          arithmetic(arithmetic.operator(), whole(first), whole(last));
      default -> first;
    };
  }

  private static Value arithmetic(Operator operator, long a, long b) {
    return switch (operator) {
      case ADD -> Value.of(Math.addExact(a, b));
      case SUBTRACT -> Value.of(Math.subtractExact(a, b));
      case MULTIPLY -> Value.of(Math.multiplyExact(a, b));
      case DIVIDE -> b == 0 ? null : Value.of(a / b);
      case REMAINDER -> b == 0 ? null : Value.of(a % b);
      case FLOOR_DIVIDE -> b == 0 ? null : Value.of(Math.floorDiv(a, b));
      case BIT_AND -> Value.of(a & b);
      case BIT_OR -> Value.of(a | b);
      case BIT_XOR -> Value.of(a ^ b);
      case SHIFT_LEFT -> Value.of(a << b);
      case SHIFT_RIGHT -> Value.of(a >> b);
    };
  }

  private static long whole(Value value) {
    return ((Value.Whole) value).toBigInteger().longValueExact();
  }

  private static double real(Value value) {
    return ((Value.Real) value).value();
  }
}
