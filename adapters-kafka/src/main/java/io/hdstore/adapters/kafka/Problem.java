package io.hdstore.adapters.kafka;

import java.util.Locale;

/** What can be wrong with the input, as the health check names it. */
enum Problem {
  CONNECTING,
  UNREACHABLE,
  TOPIC_MISSING,
  WRITES_FAILING,
  DEAD_LETTERS_FAILING,
  BAD_MESSAGES,
  MESSAGES_LOST;

  String label() {
    return "kafka_" + name().toLowerCase(Locale.ROOT);
  }
}
