package io.hdstore.interchange.query;

import io.hdstore.application.load.Literals;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Binds a query's names and values to a schema. */
record QueryTranslation(Schema schema) {
  Scan scan(HdQuery query) {
    List<Expression> conditions = new ArrayList<>();
    if (!query.batches().isEmpty()) {
      conditions.add(
          new Expression.Within(
              Expression.of(schema.batchField()),
              ValueSet.of(query.batches().stream().map(this::values).toList())));
    } else if (!query.fullScan()) {
      throw HdQuery.invalid(
          "it names no batches, so it would read all of %s. Give it a window, or acknowledge the full scan"
              .formatted(schema.id()));
    }
    if (!query.subQueries().isEmpty()) {
      conditions.add(
          joined(query.subQueries().stream().map(this::condition).toList(), Expression.Or::new));
    }
    List<Field> fields =
        query.columns().isEmpty()
            ? schema.shownFields()
            : query.columns().stream().map(this::field).toList();
    if (Set.copyOf(fields).size() < fields.size()) {
      throw HdQuery.invalid("it names a column twice in " + query.columns());
    }
    return Scan.of(
        schema,
        conditions.isEmpty() ? Expression.TRUE : joined(conditions, Expression.And::new),
        new Scan.Projection(fields));
  }

  private Field field(String name) {
    return schema
        .field(name)
        .orElseThrow(
            () ->
                HdQuery.invalid(
                    "%s is not a field of %s, whose fields are %s"
                        .formatted(
                            Refusal.quote(name),
                            schema.id(),
                            schema.shownFields().stream().map(Field::name).toList())));
  }

  private Range values(BatchRange batches) {
    return switch (batches) {
      case BatchRange.Window(Instant start, Instant end) -> {
        if (!schema.isBatchedByTime()) {
          throw HdQuery.invalid(
              "%s is batched by %s and not by time. Name its batches by their IDs"
                  .formatted(schema.id(), schema.batchField().name()));
        }
        yield new Range(firstTickFrom(start), true, firstTickFrom(end), false);
      }
      case BatchRange.Ids(BatchId first, BatchId last) -> {
        Range ids = new Range(first.values(schema).low(), true, last.values(schema).high(), true);
        if (ids.isEmpty()) {
          throw HdQuery.invalid("the batch ID " + last + " comes before " + first);
        }
        yield ids;
      }
    };
  }

  private Value firstTickFrom(Instant time) {
    return Value.Whole.of(
        BigDecimal.valueOf(time.getEpochSecond())
            .add(BigDecimal.valueOf(time.getNano(), 9))
            .multiply(BigDecimal.valueOf(schema.batchWidth() / schema.interval()))
            .setScale(0, RoundingMode.CEILING)
            .toBigInteger());
  }

  private Expression condition(SubQuery subQuery) {
    return joined(subQuery.filters().stream().map(this::condition).toList(), Expression.And::new);
  }

  private Expression condition(Filter filter) {
    Field field = field(filter.field());
    Expression operand = Expression.of(field);
    List<String> texts = filter.values();
    try {
      return switch (filter.op()) {
        case IS_NULL -> new Expression.IsNull(operand);
        case IS_NOT_NULL -> new Expression.Not(new Expression.IsNull(operand));
        case EQUAL -> new Expression.Within(operand, anyOf(field, texts));
        case NOT_EQUAL -> new Expression.Not(new Expression.Within(operand, anyOf(field, texts)));
        case GREATER -> ordered(field, texts, value -> Range.above(value, false));
        case GREATER_OR_EQUAL -> ordered(field, texts, value -> Range.above(value, true));
        case LESS -> ordered(field, texts, value -> Range.below(value, false));
        case LESS_OR_EQUAL -> ordered(field, texts, value -> Range.below(value, true));
        case IN_NETWORK ->
            new Expression.Within(
                operand, ValueSet.of(texts.stream().map(text -> network(field, text)).toList()));
      };
    } catch (IllegalArgumentException misfit) {
      throw HdQuery.invalid(String.valueOf(misfit.getMessage()));
    }
  }

  private static ValueSet anyOf(Field field, List<String> texts) {
    return ValueSet.of(
        texts.stream().flatMap(text -> stored(field, text, Range::of).ranges().stream()).toList());
  }

  private static Expression ordered(Field field, List<String> texts, Function<Value, Range> side) {
    Mapping mapping = field.mapping();
    if (mapping != null && !mapping.keepsOrder() && !(mapping instanceof Enumeration)) {
      throw HdQuery.invalid(
          "%s (%s) can only be equal or not equal".formatted(field.name(), field.typeLabel()));
    }
    return new Expression.Within(Expression.of(field), stored(field, texts.getFirst(), side));
  }

  /** A label is compared as a label, because several codes may share it, and a code as a code. */
  private static ValueSet stored(Field field, String text, Function<Value, Range> around) {
    Value value = Literals.read(field, text);
    if (field.mapping() instanceof Enumeration labels && !text.strip().matches("[0-9]+")) {
      Column shown = labels.show(Columns.of(field.kind(), List.of(value)));
      Value label = Objects.requireNonNull(Columns.value(shown, Kind.BYTES, 0));
      return labels.stored(ValueSet.of(around.apply(label)));
    }
    return ValueSet.of(around.apply(value));
  }

  private static Range network(Field field, String text) {
    if (field.kind() != Kind.ADDRESS) {
      throw HdQuery.invalid(
          "%s (%s) holds no addresses".formatted(field.name(), field.typeLabel()));
    }
    return Addresses.parseNetwork(text)
        .orElseThrow(
            () ->
                HdQuery.invalid(
                    "%s is no network for %s. Write one as 10.0.0.0/8"
                        .formatted(Refusal.quote(text), field.name())));
  }

  private static Expression joined(
      List<Expression> parts, Function<List<Expression>, Expression> connective) {
    return parts.size() == 1 ? parts.getFirst() : connective.apply(parts);
  }
}
