package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;

/**
 * The states to which a transaction can roll back. They hold no data: each statement reads a
 * snapshot of its own, and none writes.
 */
public final class Transaction<S> {
  private static final int MOST_SAVEPOINTS = 1000;

  private record Savepoint<S>(String name, S state) {}

  private final S atStart;
  private final List<Savepoint<S>> savepoints = new ArrayList<>();

  public Transaction(S atStart) {
    this.atStart = atStart;
  }

  public S atStart() {
    return atStart;
  }

  public void save(String name, S state) {
    if (savepoints.size() == MOST_SAVEPOINTS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "A transaction may have " + MOST_SAVEPOINTS + " savepoints. Release some");
    }
    savepoints.add(new Savepoint<>(name, state));
  }

  public void release(String name) {
    savepoints.subList(latest(name), savepoints.size()).clear();
  }

  /** Forgets the later savepoints, and returns the state at this one. */
  public S returnTo(String name) {
    savepoints.subList(latest(name) + 1, savepoints.size()).clear();
    return savepoints.getLast().state();
  }

  private int latest(String name) {
    int index = savepoints.stream().map(Savepoint::name).toList().lastIndexOf(name);
    if (index < 0) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "There is no savepoint \"" + name + "\"");
    }
    return index;
  }
}
