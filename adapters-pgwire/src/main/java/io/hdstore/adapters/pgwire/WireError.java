package io.hdstore.adapters.pgwire;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Objects;

/** A failure as PostgreSQL reports it. The protocol has codes that the other doors do not need. */
final class WireError extends RuntimeException {
  static final String PROTOCOL_VIOLATION = ErrorCode.INVALID_REQUEST.sqlState();
  static final String NOT_SUPPORTED = ErrorCode.UNSUPPORTED_STATEMENT.sqlState();
  static final String LIMIT_EXCEEDED = ErrorCode.LIMIT_EXCEEDED.sqlState();
  static final String INVALID_ENCODING = "22021";
  static final String INVALID_BINARY_VALUE = "22P03";
  static final String NO_TRANSACTION = "25P01";
  static final String UNKNOWN_STATEMENT = "26000";
  static final String NO_USER = "28000";
  static final String UNKNOWN_PORTAL = "34000";
  static final String UNKNOWN_DATABASE = "3D000";
  static final String DUPLICATE_PORTAL = "42P03";
  static final String DUPLICATE_STATEMENT = "42P05";
  static final String TOO_MANY_CONNECTIONS = "53300";

  private static final long serialVersionUID = 1;

  private final String sqlState;
  private final String routine;

  WireError(String sqlState, String message) {
    this(sqlState, message, "");
  }

  private WireError(String sqlState, String message, String routine) {
    super(message);
    this.sqlState = sqlState;
    this.routine = routine;
  }

  static WireError protocol(String message) {
    return new WireError(PROTOCOL_VIOLATION, message);
  }

  /** Drivers know this error by its code and routine, and then prepare the statement again. */
  static WireError changedColumns() {
    return new WireError(
        NOT_SUPPORTED,
        "The statement's columns have changed since it was described. Prepare it again",
        "RevalidateCachedQuery");
  }

  /** What the client is told of a failure. One that nobody foresaw is logged and not shown. */
  static WireError of(Throwable failure) {
    if (failure instanceof WireError error) {
      return error;
    }
    HdException known = Faults.explain(failure);
    return new WireError(known.code().sqlState(), known.getMessage());
  }

  String sqlState() {
    return sqlState;
  }

  /** The name of the place in PostgreSQL that raises this error, or an empty string. */
  String routine() {
    return routine;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
