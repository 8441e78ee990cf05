package io.hdstore.domain.batch;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;

/** A write is open until it ends, once, in one of two ways. */
public enum WriteState {
  OPEN("is open"),
  /** The end-of-batch marker came, and every record is durable. */
  COMMITTED("is already committed"),
  /** A bad batch notice, a refused record or a failure ended it. */
  DISCARDED("was discarded. Start a new one");

  private final String description;

  WriteState(String description) {
    this.description = description;
  }

  /** Throws unless the write still takes records and a marker. */
  public void checkOpen() {
    if (this != OPEN) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The write " + description);
    }
  }
}
