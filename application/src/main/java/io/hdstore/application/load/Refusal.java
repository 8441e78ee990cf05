package io.hdstore.application.load;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import org.jspecify.annotations.Nullable;

/** Why a file cannot be loaded. Whoever knows the file's name makes the message from it. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorCode code;
  private final @Nullable String place;

  /**
   * @param place such as "line 12", or null for the file as a whole
   */
  public Refusal(ErrorCode code, @Nullable String place, String reason) {
    super(reason);
    this.code = code;
    this.place = place;
  }

  /** A fault in the file's content. */
  public Refusal(@Nullable String place, String reason) {
    this(ErrorCode.INVALID_RECORD, place, reason);
  }

  public static Refusal tooManyColumns(@Nullable String place) {
    return new Refusal(
        ErrorCode.LIMIT_EXCEEDED, place, "it has more than " + Schema.MAX_FIELDS + " columns");
  }

  /** The same refusal, from whoever knows its place. */
  public Refusal at(String newPlace) {
    return new Refusal(code, newPlace, String.valueOf(getMessage()));
  }

  public static Refusal changedWhileRead() {
    return new Refusal(null, "it changed while it was read; load it once it is complete");
  }

  public HdException naming(String file) {
    return new HdException(
        code,
        "Cannot load " + file + (place == null ? "" : ", " + place) + ": " + getMessage(),
        this);
  }

  /** Text from a file, made short and harmless enough for a message. */
  public static String quote(String text) {
    int shown = 60;
    StringBuilder quoted = new StringBuilder("\"");
    text.codePoints()
        .limit(shown)
        .forEach(
            point ->
                quoted.append(
                    Character.isISOControl(point) || Character.getType(point) == Character.FORMAT
                        ? "\\u%04x".formatted(point)
                        : Character.toString(point)));
    return quoted + (text.codePointCount(0, text.length()) > shown ? "...\"" : "\"");
  }
}
