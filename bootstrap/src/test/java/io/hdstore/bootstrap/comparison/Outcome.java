package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.SqlType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a statement gave, in a form that is the same for every engine. */
sealed interface Outcome {
  /** How this differs from the right outcome, if it does. */
  default Optional<String> differenceFrom(Outcome right, Sql sql) {
    if (this instanceof Table found && right instanceof Table expected) {
      return found.differenceFrom(expected, sql);
    }
    return this instanceof Failure found && right instanceof Failure && !found.internal()
        ? Optional.empty()
        : Optional.of("gave " + this + "\n  and not " + right);
  }

  /**
   * @param internal whether the engine is at fault, and not the statement
   */
  record Failure(String message, boolean internal) implements Outcome {}

  /**
   * @param rows of nulls, doubles, and the text of every other value
   */
  record Table(List<SqlType.Name> types, List<List<Object>> rows) implements Outcome {
    /** An average is a quotient of rounded numbers, and engines round at different steps. */
    private static final double AVERAGE_TOLERANCE = 1e-12;

    private Optional<String> differenceFrom(Table right, Sql sql) {
      if (!types.equals(right.types)) {
        return Optional.of("gave the types " + types + " and not " + right.types);
      }
      List<List<Object>> found = sql.ordered() ? rows : sorted();
      List<List<Object>> expected = sql.ordered() ? right.rows : right.sorted();
      double tolerance = sql.text().contains("avg(") ? AVERAGE_TOLERANCE : 0;
      for (int i = 0; i < Math.max(found.size(), expected.size()); i++) {
        List<Object> row = i < found.size() ? found.get(i) : List.of();
        List<Object> rightRow = i < expected.size() ? expected.get(i) : List.of();
        if (compare(row, rightRow, tolerance) != 0) {
          return Optional.of(
              "gave %d rows for %d, and row %d is %s and not %s"
                  .formatted(found.size(), expected.size(), i, row, rightRow));
        }
      }
      return Optional.empty();
    }

    private List<List<Object>> sorted() {
      return rows.stream().sorted((left, right) -> compare(left, right, 0)).toList();
    }

    private static int compare(List<Object> left, List<Object> right, double tolerance) {
      return Arrays.compare(
          left.toArray(),
          right.toArray(),
          Comparator.nullsFirst((a, b) -> compareValues(a, b, tolerance)));
    }

    /** The two zeros are equal, as either may stand for a group or be its least value. */
    private static int compareValues(Object left, Object right, double tolerance) {
      if (left instanceof Double a && right instanceof Double b) {
        return Double.isFinite(b) && Math.abs(a - b) <= tolerance * Math.abs(b)
            ? 0
            : Double.compare(a, b);
      }
      return left.toString().compareTo(right.toString());
    }

    @Override
    public String toString() {
      return rows.size() + " rows " + rows.subList(0, Math.min(rows.size(), 3));
    }
  }
}
