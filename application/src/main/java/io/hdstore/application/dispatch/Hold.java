package io.hdstore.application.dispatch;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.regex.Pattern;

/**
 * What a query does with a snapshot that outlives it. Only storage nodes keep such snapshots, so
 * any door of a deployment can name one.
 *
 * @param owner the proxy fills it in, whatever the caller says
 * @param expirySeconds how long a snapshot that is taken may lie unused
 */
public record Hold(Action action, String id, String owner, long expirySeconds) {
  public static final String ID_PATTERN = "[0-9a-f]{32}";
  public static final long MAX_EXPIRY_SECONDS = 3600;

  private static final Pattern ID = Pattern.compile(ID_PATTERN);

  public enum Action {
    TAKE,
    /** Reads it, which renews it. */
    USE,
    RELEASE
  }

  public Hold {
    checkId(id);
    if (action == Action.TAKE && (expirySeconds < 1 || expirySeconds > MAX_EXPIRY_SECONDS)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A snapshot's expiry must be 1 to " + MAX_EXPIRY_SECONDS + " seconds");
    }
  }

  public static Hold take(String id, long expirySeconds) {
    return new Hold(Action.TAKE, id, "", expirySeconds);
  }

  public static Hold use(String id) {
    return new Hold(Action.USE, id, "", 0);
  }

  public static Hold release(String id) {
    return new Hold(Action.RELEASE, id, "", 0);
  }

  public static void checkId(String id) {
    if (!ID.matcher(id).matches()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A snapshot's ID is 32 hexadecimal digits, as POST /v1/snapshots gives it");
    }
  }

  Hold ownedBy(String user) {
    return new Hold(action, id, user, expirySeconds);
  }
}
