package io.hdstore.domain.record;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;

/** A value that cannot pass between a column and its bytes in a record. */
public final class RecordFault extends HdException {
  private static final long serialVersionUID = 1;

  private final int row;
  private final String field;

  RecordFault(int row, Field field, String fault) {
    super(ErrorCode.INVALID_RECORD, "%s (%s) %s".formatted(field.name(), field.typeLabel(), fault));
    this.row = row;
    this.field = field.name();
  }

  /** How many of the records in hand came before this one. */
  public int row() {
    return row;
  }

  public String field() {
    return field;
  }
}
