package io.hdstore.adapters.web.graphql.generic;

import static java.util.Objects.requireNonNull;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.traffic.Bindings;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The records that a dataset's field selects with its window and filter.
 *
 * @param fields by their GraphQL names
 */
record Source(Schema dataset, Map<String, Field> fields, Map<String, Object> arguments) {

  @SuppressWarnings("unchecked") // The schema has checked the input's shape.
  static Map<String, @Nullable Object> object(Object input) {
    return (Map<String, @Nullable Object>) input;
  }

  Field field(Object name) {
    return requireNonNull(fields.get(name));
  }

  /** The conditions, which must all hold. */
  List<String> conditions(Bindings bindings, Instant now) {
    List<String> conditions = new ArrayList<>();
    Instant from = start(now);
    Instant to = end(now);
    if (from != null && to != null && !from.isBefore(to)) {
      throw HdException.invalid(
          "The window's start, %s, must be before its end, %s".formatted(from, to));
    }
    if (from != null) {
      conditions.add(bound(" >= ", from, bindings));
    }
    if (to != null) {
      conditions.add(bound(" < ", to, bindings));
    }
    Object where = arguments.get("where");
    if (where != null) {
      conditions.add(new Filters(this, bindings).write(object(where)));
    }
    return conditions;
  }

  @Nullable Instant start(Instant now) {
    Instant from = (Instant) arguments.get("from");
    if (!(arguments.get("last") instanceof Integer seconds)) {
      return from;
    }
    if (from != null) {
      throw HdException.invalid("Give the window either \"from\" or \"last\", not both");
    }
    return requireNonNull(end(now)).minusSeconds(seconds);
  }

  private @Nullable Instant end(Instant now) {
    Instant to = (Instant) arguments.get("to");
    return to == null && arguments.get("last") != null ? now.plusSeconds(1) : to;
  }

  /** A time between two values of the index acts as the later one, at either end. */
  private String bound(String comparison, Instant time, Bindings bindings) {
    Field index = requireNonNull(dataset.timeField());
    boolean isFine = index.type() == ValueType.DATETIME;
    ChronoUnit unit = isFine ? ChronoUnit.MICROS : ChronoUnit.SECONDS;
    Instant rounded = time.minusNanos(1).truncatedTo(unit).plus(1, unit);
    Object value = isFine ? rounded : rounded.getEpochSecond();
    return Quote.name(index) + comparison + bindings.value(index, value.toString());
  }
}
