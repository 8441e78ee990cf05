package io.hdstore.adapters.web.graphql.generic;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.traffic.Bindings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a {@code where} as SQL. Names come from the schema, and every value is a parameter. */
final class Filters {
  private static final int MAX_DEPTH = 16;
  private static final int MAX_TESTS = 256;

  private final Source source;
  private final Bindings bindings;
  private int tests;
  private int depth;

  Filters(Source source, Bindings bindings) {
    this.source = source;
    this.bindings = bindings;
  }

  String write(Map<String, @Nullable Object> filter) {
    if (++depth > MAX_DEPTH) {
      throw tooMany("levels", MAX_DEPTH);
    }
    List<String> parts = new ArrayList<>();
    filter.forEach((name, value) -> parts.add(part(name, given(name, value))));
    depth--;
    return all(parts);
  }

  private String part(String name, Object value) {
    return switch (name) {
      case "and" -> all(each(value, part -> write(Source.object(part))));
      case "or" -> any(each(value, part -> write(Source.object(part))));
      case "not" -> "NOT " + write(Source.object(value));
      default -> {
        List<String> parts = new ArrayList<>();
        Source.object(value)
            .forEach(
                (test, operand) ->
                    parts.add(test(source.field(name), test, given(name + "." + test, operand))));
        yield all(parts);
      }
    };
  }

  private String test(Field field, String test, Object operand) {
    count();
    String name = Quote.name(field);
    return switch (test) {
      case "eq" -> name + " = " + value(field, operand);
      case "ne" -> name + " <> " + value(field, operand);
      case "lt" -> name + " < " + value(field, operand);
      case "le" -> name + " <= " + value(field, operand);
      case "gt" -> name + " > " + value(field, operand);
      case "ge" -> name + " >= " + value(field, operand);
      case "in" -> among(field, operand);
      case "notIn" -> "NOT " + among(field, operand);
      case "isNull" -> name + (operand.equals(true) ? " IS NULL" : " IS NOT NULL");
      case "contains" -> "contains(" + name + ", " + bindings.text(operand.toString()) + ")";
      case "startsWith" -> "starts_with(" + name + ", " + bindings.text(operand.toString()) + ")";
      case "like" -> name + " LIKE " + bindings.text(operand.toString());
      case "has" -> bindings.contains(field, operand.toString());
      case "inNetwork" -> any(each(operand, network -> inNetwork(field, network)));
      default -> throw new IllegalArgumentException("No filter has the test " + test);
    };
  }

  private String inNetwork(Field field, Object network) {
    count();
    return bindings.inNetwork(field, network.toString());
  }

  private String among(Field field, Object values) {
    List<String> listed = each(values, value -> value(field, value));
    return listed.isEmpty()
        ? "false"
        : "(" + Quote.name(field) + " IN (" + String.join(", ", listed) + "))";
  }

  private String value(Field field, Object operand) {
    if (operand instanceof Instant time && !time.truncatedTo(ChronoUnit.MICROS).equals(time)) {
      throw HdException.invalid(field.name() + " holds microseconds, and " + time + " is finer");
    }
    return bindings.value(field, operand.toString());
  }

  private void count() {
    if (++tests > MAX_TESTS) {
      throw tooMany("tests", MAX_TESTS);
    }
  }

  /** Ignoring a null would widen the filter in silence. */
  private static Object given(String name, @Nullable Object value) {
    if (value == null) {
      throw HdException.invalid("The filter " + name + " is null. Leave it out, or use isNull");
    }
    return value;
  }

  private static List<String> each(Object list, Function<Object, String> writer) {
    return ((List<?>) list).stream().map(writer).toList();
  }

  private static String all(List<String> parts) {
    return parts.isEmpty() ? "true" : "(" + String.join(" AND ", parts) + ")";
  }

  private static String any(List<String> parts) {
    return parts.isEmpty() ? "false" : "(" + String.join(" OR ", parts) + ")";
  }

  private static HdException tooMany(String what, int limit) {
    return new HdException(
        ErrorCode.LIMIT_EXCEEDED, "The filter has more than its limit of " + limit + " " + what);
  }
}
