package io.hdstore.interchange.query;

import io.hdstore.domain.batch.BatchId;
import java.time.Instant;

/** Neighbouring batches. */
public sealed interface BatchRange {
  static BatchRange of(BatchId id) {
    return id instanceof BatchId.Window(long start, long end)
        ? new Window(Instant.ofEpochSecond(start), Instant.ofEpochSecond(end))
        : new Ids(id, id);
  }

  /** Exactly the records from {@code start} up to, and without, {@code end}. */
  record Window(Instant start, Instant end) implements BatchRange {
    public Window {
      if (end.isBefore(start)) {
        throw HdQuery.invalid("the window from " + start + " to " + end + " ends before it starts");
      }
    }
  }

  /** The batches that strings or numbers name, with both ends. */
  record Ids(BatchId first, BatchId last) implements BatchRange {
    public Ids {
      if (first instanceof BatchId.Window || first.getClass() != last.getClass()) {
        throw HdQuery.invalid("a range of batch IDs needs two strings or two numbers");
      }
    }
  }
}
