package io.hdstore.adapters.web.graphql.generic;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A statement's columns, each of them once, and its order. */
final class Select {
  private final List<String> columns = new ArrayList<>();
  private final SequencedMap<Integer, Boolean> descending = new LinkedHashMap<>();

  /** Returns its place, counted from zero. */
  int column(String expression) {
    if (!columns.contains(expression)) {
      columns.add(expression);
    }
    return columns.indexOf(expression);
  }

  boolean isEmpty() {
    return columns.isEmpty();
  }

  /** Returns whether the order did not hold it before. */
  boolean orderBy(String expression, boolean isDescending) {
    return descending.putIfAbsent(column(expression), isDescending) == null;
  }

  /**
   * @param keys how many of the first columns to group by
   */
  String sql(Schema dataset, List<String> conditions, int keys) {
    Stream<String> order =
        descending.entrySet().stream()
            .map(key -> (key.getKey() + 1) + (key.getValue() ? " DESC" : ""));
    return "SELECT %s FROM %s".formatted(String.join(", ", columns), Quote.name(dataset.id()))
        + clause(" WHERE ", conditions.stream(), " AND ")
        + clause(" GROUP BY ", IntStream.rangeClosed(1, keys).mapToObj(Integer::toString), ", ")
        + clause(" ORDER BY ", order, ", ");
  }

  private static String clause(String word, Stream<String> parts, String separator) {
    String joined = parts.collect(Collectors.joining(separator));
    return joined.isEmpty() ? "" : word + joined;
  }
}
