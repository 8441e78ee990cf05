package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import org.jspecify.annotations.Nullable;

/** What a statement asks for, as far as its first words tell. */
sealed interface Command {
  int MAX_LENGTH = 1 << 20;

  /** Anything that the engine must parse. */
  record Select(String text) implements Command {}

  record Explain(String text, boolean analyze) implements Command {}

  /**
   * @param value null restores the default
   * @param local whether the change ends with the transaction
   */
  record Assign(String tag, String name, @Nullable String value, boolean local)
      implements Command {}

  record ResetAll(String tag) implements Command {}

  /**
   * @param name a variable, a dataset, {@code tables} or {@code all}
   */
  record Show(String name) implements Command {}

  record Begin(String tag) implements Command {}

  /**
   * @param chain whether another transaction begins at once
   */
  record End(boolean commit, boolean chain) implements Command {}

  record Savepoint(String name) implements Command {}

  record Release(String savepoint) implements Command {}

  record RollbackTo(String savepoint) implements Command {}

  /** A command that has nothing to do here. */
  record Acknowledge(String tag) implements Command {}

  static Command of(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement has " + text.length() + " characters, and the limit is " + MAX_LENGTH);
    }
    return CommandReader.read(text);
  }
}
