package io.hdstore.bootstrap.settings;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Numbers as people write them in options and settings. */
public final class WholeNumbers {
  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}|\\d{1,3}([,_]\\d{3}){1,5}");

  private WholeNumbers() {}

  public static Optional<Long> parse(String text, long min, long max) {
    return Optional.of(text.strip())
        .filter(NUMBER.asMatchPredicate())
        .map(digits -> Long.parseLong(digits.replaceAll("[,_]", "")))
        .filter(number -> number >= min && number <= max);
  }

  public static String describe(long min, long max) {
    return "a whole number from " + show(min) + " to " + show(max);
  }

  public static String show(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
