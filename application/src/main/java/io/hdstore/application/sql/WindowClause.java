package io.hdstore.application.sql;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;

/** Writes a window of stored times as SQL. */
public final class WindowClause {
  private WindowClause() {}

  /**
   * It always names the time, since a service's look-back would limit a statement that does not.
   */
  public static String of(Schema dataset, Range times) {
    Field time = dataset.timeField();
    if (time == null) {
      return " WHERE true";
    }
    String name = Quote.name(time);
    Value low = times.low();
    Value high = times.high();
    return " WHERE "
        + (low == null ? name + " IS NOT NULL" : name + " >= " + literal(time, low))
        + (high == null ? "" : " AND " + name + " < " + literal(time, high));
  }

  private static String literal(Field time, Value value) {
    return time.type() == ValueType.DATETIME ? "make_timestamptz(" + value + ")" : value.toString();
  }
}
