package io.hdstore.adapters.kafka;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What is wrong now. The log has each trouble's start and end, and not every attempt. */
final class Troubles {
  private static final System.Logger LOG = System.getLogger(KafkaInput.class.getName());
  private static final Duration BAD_MESSAGES_SHOW = Duration.ofMinutes(5);

  private final Map<String, Problem> failing = new ConcurrentHashMap<>();
  private volatile Instant badMessagesUntil = Instant.MIN;
  private volatile boolean lost;

  /**
   * @param task completes "Cannot ...", and tells this trouble from others
   */
  void raise(String task, Trouble trouble) {
    if (failing.put(task, trouble.problem) != trouble.problem) {
      warn("Cannot %s, and will keep trying: %s".formatted(task, trouble.getMessage()));
    }
  }

  void resolve(String task) {
    if (failing.remove(task) != null) {
      warn("Can %s again".formatted(task));
    }
  }

  /** Ends a trouble whose task is no longer this process's. */
  void forget(String task) {
    failing.remove(task);
  }

  void badMessage(String description) {
    Instant now = Instant.now();
    if (now.isAfter(badMessagesUntil)) {
      warn(description);
    }
    badMessagesUntil = now.plus(BAD_MESSAGES_SHOW);
  }

  void loss(String description) {
    lost = true;
    LOG.log(System.Logger.Level.ERROR, description);
  }

  Set<Problem> problems() {
    Set<Problem> problems = EnumSet.noneOf(Problem.class);
    problems.addAll(failing.values());
    if (Instant.now().isBefore(badMessagesUntil)) {
      problems.add(Problem.BAD_MESSAGES);
    }
    if (lost) {
      problems.add(Problem.MESSAGES_LOST);
    }
    return problems;
  }

  private static void warn(String text) {
    LOG.log(System.Logger.Level.WARNING, text);
  }
}
