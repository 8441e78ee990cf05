package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Map;

/** What a query can learn about its session, and change in it, from any thread. */
public interface SessionState {
  String user();

  int number();

  default ScanGuard guard() {
    return ScanGuard.NONE;
  }

  /** A copy of every setting, by name. */
  Map<String, String> settings();

  /**
   * Changes a setting, and returns its value as {@code SHOW} gives it.
   *
   * @param local whether the change ends with the transaction
   */
  String set(String name, String value, boolean local);

  static HdException noSetting(String name) {
    return new HdException(
        ErrorCode.UNSUPPORTED_STATEMENT,
        "A session has no setting \"" + name + "\". SHOW ALL lists those it has");
  }
}
