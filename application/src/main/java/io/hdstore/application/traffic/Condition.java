package io.hdstore.application.traffic;

import io.hdstore.domain.error.HdException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A test of one field.
 *
 * @param field its name; or such as {@code ip}, which tests either of ip_src and ip_dst
 * @param values as the doors show them. For {@code IN} and {@code NOT_IN} an address field also
 *     takes networks, and null stands for a missing value
 */
public record Condition(String field, Test test, List<@Nullable String> values) {
  public static final int MAX_VALUES = 1000;

  public enum Test {
    IN,
    /** Keeps exactly the records that {@link #IN} drops, those with no value too. */
    NOT_IN,
    LT,
    LE,
    GT,
    GE,
    CONTAINS
  }

  /** A compact constructor would lose the nullness of the values for other modules. */
  public Condition(String field, Test test, List<@Nullable String> values) {
    boolean takesList = test == Test.IN || test == Test.NOT_IN;
    if (!takesList && (values.size() != 1 || values.getFirst() == null)) {
      throw HdException.invalid("The filter " + test + " on " + field + " takes exactly one value");
    }
    Traffic.requireWithin("The number of values for " + field, values.size(), MAX_VALUES);
    this.field = field;
    this.test = test;
    this.values = values;
  }
}
