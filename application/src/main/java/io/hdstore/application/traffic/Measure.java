package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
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

  /** A sum of no values is shown as zero, so it must rank above those that are negative. */
  String sql() {
    if (field == null) {
      return "count(*)";
    }
    String sum = "sum(" + Quote.name(field) + ")";
    return field.nullable() && canBeNegative() ? "coalesce(" + sum + ", 0)" : sum;
  }

  boolean canBeNegative() {
    return field != null && (!field.type().isInteger() || field.type().holds(Value.of(-1)));
  }

  /** Whether its sums are free of rounding, so that one can be subtracted from another. */
  boolean isExact() {
    return field == null || field.kind() != Kind.REAL;
  }
}
