package io.hdstore.application.fault;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Keeps Java's names from users. They get plain words, and the log gets the stack trace. */
public final class Faults {
  private static final Pattern CLASS_NAME =
      Pattern.compile("\\b(java|javax|jdk|sun|io|org|com)(\\.[a-z0-9]+)++\\.[A-Z]");

  private static volatile Function<Throwable, String> keeper = Faults::log;

  private Faults() {}

  /** The failure as a user should hear it. The trace of one that nobody foresaw is kept. */
  public static HdException explain(Throwable failure) {
    return switch (failure) {
      case HdException known -> known;
      case OutOfMemoryError _ ->
          new HdException(ErrorCode.OUT_OF_MEMORY, "hdstore ran out of memory", failure);
      default ->
          new HdException(
              ErrorCode.INTERNAL_ERROR,
              "hdstore met a fault of its own. The cause is in " + keeper.apply(failure),
              failure);
    };
  }

  /** What a library says at the root of a failure, unless that is nothing or names a class. */
  public static String reason(Throwable failure, String otherwise) {
    Throwable root = failure;
    while (root.getCause() != null && !(root instanceof HdException)) {
      root = root.getCause();
    }
    String words = root.getMessage();
    return words == null || CLASS_NAME.matcher(words).find() ? otherwise : words;
  }

  /**
   * For a process whose log would be its user's terminal.
   *
   * @param elsewhere keeps a trace, and says where
   */
  public static void keepWith(Function<Throwable, String> elsewhere) {
    keeper = elsewhere;
  }

  /** Logs the trace, and says where it is. */
  public static String log(Throwable failure) {
    System.getLogger(Faults.class.getName())
        .log(System.Logger.Level.ERROR, "A fault in hdstore", failure);
    return "its log";
  }
}
