package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Transaction;
import io.hdstore.application.sql.Words;
import org.jspecify.annotations.Nullable;

/** Follows a session's transaction block, which decides how long its portals live. */
final class Block {
  private final Named<Portal> portals;

  /** Its states are how many portals had been made. */
  private @Nullable Transaction<Long> transaction;

  Block(Named<Portal> portals) {
    this.portals = portals;
  }

  boolean isOpen() {
    return transaction != null;
  }

  /** Outside a block, the statements up to a Sync are a transaction of their own. */
  void sync() {
    if (transaction == null) {
      portals.removeIf(portal -> !portal.isHeld());
    }
  }

  /** Acts on a statement that the session has carried out. */
  void follow(String command, String text) {
    Transaction<Long> open = transaction;
    if (open == null) {
      if (command.equals("BEGIN") || command.equals("START TRANSACTION")) {
        begin();
      }
      return;
    }
    switch (command) {
      case "SAVEPOINT" -> open.save(Words.lastName(text), portals.added());
      case "RELEASE" -> open.release(Words.lastName(text));
      case "COMMIT" -> end(text);
      case "ROLLBACK" -> {
        if (Words.holds(text, "TO")) {
          portals.removeAddedAfter(open.returnTo(Words.lastName(text)));
        } else {
          portals.removeAddedAfter(open.atStart());
          end(text);
        }
      }
      default -> {}
    }
  }

  private void begin() {
    transaction = new Transaction<>(portals.added());
  }

  private void end(String text) {
    transaction = null;
    sync();
    if (Words.holds(text, "CHAIN") && !Words.holds(text, "NO")) {
      begin();
    }
  }
}
