package io.hdstore.application.traffic;

import io.hdstore.domain.error.HdException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Unix seconds from {@code from} up to, and without, {@code to}. */
public record Window(long from, long to) {
  public static final Duration DEFAULT_LENGTH = Duration.ofHours(1);

  private static final Pattern SECONDS = Pattern.compile("-?[0-9]{1,12}");
  private static final long FIRST = Instant.parse("0001-01-01T00:00:00Z").getEpochSecond();
  private static final long END = Instant.parse("9999-12-31T23:59:59Z").getEpochSecond() + 1;

  public Window {
    if (Math.min(from, to) < FIRST || Math.max(from, to) > END) {
      throw HdException.invalid(
          "Times must be Unix seconds in the years 1 to 9999, which %s to %s are not"
              .formatted(from, to));
    }
    if (from >= to) {
      throw HdException.invalid(
          "The window's start, %s, must be before its end, %s"
              .formatted(Instant.ofEpochSecond(from), Instant.ofEpochSecond(to)));
    }
  }

  /**
   * @param to null ends with the present second
   * @param last the window's length in seconds, in place of {@code from}; with neither, an hour
   */
  public static Window of(
      @Nullable Instant from, @Nullable Instant to, @Nullable Integer last, Instant now) {
    if (from != null && last != null) {
      throw HdException.invalid("Give the window either \"from\" or \"last\", not both");
    }
    long end = to == null ? now.getEpochSecond() + 1 : second(to);
    long length = last == null ? DEFAULT_LENGTH.toSeconds() : last;
    return new Window(from == null ? end - length : second(from), end);
  }

  /**
   * Reads a time of ISO 8601 that has its offset, or Unix seconds.
   *
   * @throws DateTimeException if it is neither
   */
  public static Instant time(String text) {
    return SECONDS.matcher(text).matches()
        ? Instant.ofEpochSecond(Long.parseLong(text))
        : OffsetDateTime.parse(text).toInstant();
  }

  public Instant start() {
    return Instant.ofEpochSecond(from);
  }

  public Instant end() {
    return Instant.ofEpochSecond(to);
  }

  public long seconds() {
    return to - from;
  }

  /** A fraction is rounded up, so a window holds the whole seconds that begin inside it. */
  private static long second(Instant time) {
    return time.getEpochSecond() + (time.getNano() == 0 ? 0 : 1);
  }
}
