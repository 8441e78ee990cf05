package io.hdstore.adapters.kafka;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.FileFaults;
import java.nio.file.FileSystemException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;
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
      if (cause instanceof FileSystemException onFile && onFile.getReason() == null) {
        words.add(onFile.getFile() + ": " + FileFaults.reason(onFile));
      } else if (cause.getCause() == null) {
        words.add(Faults.reason(cause, "no reason is given"));
      } else if (cause.getMessage() != null
          && !cause.getMessage().equals(cause.getCause().toString())) {
        words.add(cause.getMessage());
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
