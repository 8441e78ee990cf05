package io.hdstore.adapters.kafka;

import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.security.JaasContext;

/** A failure that is no message's fault, and that is tried again. */
final class Trouble extends RuntimeException {
  private static final long serialVersionUID = 1;

  final Problem problem;

  Trouble(Problem problem, String message) {
    super(message);
    this.problem = problem;
  }

  /** The failure as trouble, with the words of all its causes and none of a secret. */
  static Trouble of(Problem problem, Throwable failure) {
    if (failure instanceof Trouble known) {
      return known;
    }
    if (failure instanceof HdException known) {
      return new Trouble(problem, known.getMessage());
    }
    Set<String> words = new LinkedHashSet<>();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (quotesLogin(cause)) {
        return new Trouble(problem, "sasl.jaas.config is missing or malformed");
      }
      if (!(cause instanceof ExecutionException)) {
        words.add(
            cause instanceof IOException || cause.getMessage() == null
                ? cause.toString()
                : cause.getMessage());
      }
    }
    return new Trouble(problem, String.join(": ", words));
  }

  /** Kafka's parser quotes the word at which it stopped, which may be a password. */
  private static boolean quotesLogin(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .anyMatch(frame -> frame.getClassName().equals(JaasContext.class.getName()));
  }
}
