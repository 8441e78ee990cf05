package io.hdstore.bootstrap.command;

import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reports each of a watch's problems once, and only when it has lasted: most are files that were
 * caught halfway through being written or rotated.
 */
final class Complaints {
  private final Streams streams;
  private final Map<Object, Complaint> open = new LinkedHashMap<>();

  /**
   * @param due null once it has been reported
   */
  private record Complaint(String text, @Nullable Instant due) {}

  Complaints(Streams streams) {
    this.streams = streams;
  }

  /** A subject has one problem at a time. */
  synchronized void raise(Object subject, String text, Duration patience) {
    Complaint old = open.get(subject);
    if (old == null || !old.text().equals(text)) {
      open.put(subject, new Complaint(text, Instant.now().plus(patience)));
    }
  }

  synchronized boolean has(Object subject) {
    return open.containsKey(subject);
  }

  /** Returns whether the subject had a problem that was reported. */
  synchronized boolean settle(Object subject) {
    Complaint old = open.remove(subject);
    return old != null && old.due() == null;
  }

  synchronized void reportDue() {
    open.replaceAll(
        (_, complaint) -> {
          if (complaint.due() == null || complaint.due().isAfter(Instant.now())) {
            return complaint;
          }
          streams.tell(complaint.text());
          return new Complaint(complaint.text(), null);
        });
  }
}
