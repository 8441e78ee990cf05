package io.hdstore.domain.error;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user. */
public class HdException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;

  public HdException(ErrorCode code, String message) {
    this(code, message, null);
  }

  public HdException(ErrorCode code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
  }

  /** The refusal of a request that is wrong as it stands. */
  public static HdException invalid(String message) {
    return new HdException(ErrorCode.INVALID_REQUEST, message);
  }

  public ErrorCode code() {
    return code;
  }

  @Override
  public String getMessage() {
    return Objects.requireNonNull(super.getMessage());
  }
}
