package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes conditions as SQL. Names come from the schema, and every value is a parameter. */
final class Statement extends Bindings {
  private final String source;

  Statement(Selection selection) {
    TimedDataset dataset = selection.dataset();
    String time = Quote.name(dataset.timeField());
    List<String> tests = new ArrayList<>();
    tests.add(time + " >= " + bind(Literals.time(dataset, selection.window().from())));
    tests.add(time + " < " + bind(Literals.time(dataset, selection.window().to())));
    selection.conditions().forEach(condition -> tests.add(write(condition, dataset)));
    source = "FROM " + dataset.table() + " WHERE " + String.join(" AND ", tests);
  }

  /** {@code 1, 2, …}, for {@code GROUP BY} and {@code ORDER BY}. */
  static String positions(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(", "));
  }

  /** {@code FROM} and {@code WHERE}, to which more may be added with {@code AND}. */
  String source() {
    return source;
  }

  /** A condition that holds for the records with one of these keys. */
  String anyOf(List<Dimension> by, List<List<@Nullable String>> keys) {
    if (by.size() == 1) {
      List<@Nullable String> values = new ArrayList<>();
      keys.forEach(values::addAll);
      return among(by.getFirst().field(), values);
    }
    return join(keys.stream().map(key -> hasKey(by, key)), " OR ");
  }

  private String hasKey(List<Dimension> by, List<@Nullable String> key) {
    return join(
        IntStream.range(0, by.size())
            .mapToObj(i -> among(by.get(i).field(), key.subList(i, i + 1))),
        " AND ");
  }

  private String write(Condition condition, TimedDataset dataset) {
    return join(
        dataset.fieldOrEnds(condition.field()).stream().map(field -> write(condition, field)),
        condition.test() == Condition.Test.NOT_IN ? " AND " : " OR ");
  }

  private String write(Condition condition, Field field) {
    List<@Nullable String> values = condition.values();
    return switch (condition.test()) {
      case IN -> among(field, values);
      case NOT_IN ->
          field.nullable() && values.stream().allMatch(Objects::nonNull)
              ? "(NOT " + among(field, values) + " OR " + Quote.name(field) + " IS NULL)"
              : "NOT " + among(field, values);
      case LT -> Quote.name(field) + " < " + value(field, values);
      case LE -> Quote.name(field) + " <= " + value(field, values);
      case GT -> Quote.name(field) + " > " + value(field, values);
      case GE -> Quote.name(field) + " >= " + value(field, values);
      case CONTAINS -> contains(field, Objects.requireNonNull(values.getFirst()));
    };
  }

  /** A condition that holds for these values, as {@link Condition.Test#IN} takes them. */
  String among(Field field, List<@Nullable String> values) {
    List<String> tests = new ArrayList<>();
    List<String> listed = new ArrayList<>();
    for (String value : new LinkedHashSet<>(values)) {
      if (value == null) {
        tests.add(Quote.name(field) + " IS NULL");
      } else if (TimedDataset.isAddress(field) && value.contains("/")) {
        tests.add(inNetwork(field, value));
      } else {
        listed.add(value(field, value));
      }
    }
    if (!listed.isEmpty()) {
      tests.add(Quote.name(field) + " IN " + join(listed.stream(), ", "));
    }
    return join(tests.stream(), " OR ");
  }

  private String value(Field field, List<@Nullable String> only) {
    return value(field, Objects.requireNonNull(only.getFirst()));
  }

  private static String join(Stream<String> parts, String separator) {
    return parts.collect(Collectors.joining(separator, "(", ")"));
  }
}
