package io.hdstore.application.traffic;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is added up.
 *
 * @param field null counts the records
 * @param factor multiplies the sum, as 8 makes bits of bytes
 */
public record Measure(String name, @Nullable Field field, int factor) {
  static String list(List<Measure> measures) {
    return measures.stream().map(Measure::sql).collect(Collectors.joining(", "));
  }

  String sql() {
    return field == null ? "count(*)" : "sum(" + Statement.quote(field) + ")";
  }

  /** Whether its sums are free of rounding, so that one can be subtracted from another. */
  boolean isExact() {
    return field == null || field.kind() != Kind.REAL;
  }
}
