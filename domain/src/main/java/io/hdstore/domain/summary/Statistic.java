package io.hdstore.domain.summary;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;

/** What a summary keeps of a field in each of its cells. */
public enum Statistic {
  /** The rows that are not null. That of the batch field is the row count. */
  COUNT(0),
  SUM(1),
  MIN(2),
  MAX(3);

  private final int number;

  Statistic(int number) {
    this.number = number;
  }

  int number() {
    return number;
  }

  /** The column of a summary that holds this of the field. Its ID is that of no real field. */
  public Field of(Field field) {
    ValueType type =
        this != COUNT && field.kind() == Kind.REAL ? ValueType.DOUBLE : ValueType.INT64;
    return new Field(-1 - (4 * field.id() + number), field.name(), type, true);
  }
}
