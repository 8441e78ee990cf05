package io.hdstore.application.write;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;

/** A record that the dataset cannot hold. It discards the write. */
public final class InvalidRecord extends HdException {
  private static final long serialVersionUID = 1;

  private final long position;
  private final String field;
  private final String reason;

  public InvalidRecord(long position, String field, String reason) {
    super(ErrorCode.INVALID_RECORD, "Cannot write record " + (position + 1) + ": " + reason);
    this.position = position;
    this.field = field;
    this.reason = reason;
  }

  /** How many records of the write came before this one. */
  public long position() {
    return position;
  }

  public String field() {
    return field;
  }

  /** What is wrong, such as {@code "70000" does not fit port_dst (uint16)}. */
  public String reason() {
    return reason;
  }
}
