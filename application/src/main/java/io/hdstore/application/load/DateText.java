package io.hdstore.application.load;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some text means as a time. With no zone its values are as if it were in UTC.
 *
 * @param dayFirst its value if 01/02/2024 is in February
 * @param monthFirst its value if that date is in January
 */
record DateText(@Nullable Instant dayFirst, @Nullable Instant monthFirst, Zoning zoning) {
  private static final DateText NONE = new DateText(null, null, Zoning.INSTANT);
  private static final int MAX_LENGTH = 80;
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?";
  private static final String CLOCK =
      "(?:(?:T|:|,? +)(?<hour>\\d{1,2}):(?<minute>\\d\\d)"
          + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?(?: ?(?<half>[ap])m)?)?"
          + " ?(?<zone>(?:Z|UTC|GMT)?(?<offset>[+-]\\d\\d(?::?\\d\\d)?)?(?: UTC)?)";
  private static final List<Pattern> FIXED_ORDER =
      Stream.of(
              "(?<year>\\d{4})([-/.])(?<month>\\d{1,2}|[a-z]{3})\\2(?<day>\\d{1,2})",
              "(?<day>\\d{1,2})\\.(?<month>\\d{1,2})\\.(?<year>\\d{4})",
              "(?<day>\\d{1,2})[-/ ](?<month>[a-z]{3,9})[-/ ](?<year>\\d{4})",
              "(?<month>[a-z]{3,9}) +(?<day>\\d{1,2}),? (?<year>\\d{4})")
          .map(DateText::spelling)
          .toList();
  private static final Pattern EITHER_ORDER =
      spelling("(?<day>\\d{1,2})([-/])(?<month>\\d{1,2})\\2(?<year>\\d{4})");

  static DateText of(String text) {
    if (text.length() > MAX_LENGTH) {
      return NONE;
    }
    for (Pattern spelling : FIXED_ORDER) {
      Matcher parts = spelling.matcher(text);
      if (parts.matches()) {
        Instant time = instant(parts, "day", "month");
        return new DateText(time, time, zoning(parts));
      }
    }
    Matcher parts = EITHER_ORDER.matcher(text);
    return parts.matches()
        ? new DateText(
            instant(parts, "day", "month"), instant(parts, "month", "day"), zoning(parts))
        : NONE;
  }

  boolean isDate() {
    return dayFirst != null || monthFirst != null;
  }

  private static Zoning zoning(Matcher parts) {
    if (!parts.group("zone").isEmpty()) {
      return Zoning.INSTANT;
    }
    return parts.group("hour") == null ? Zoning.DAY : Zoning.CLOCK;
  }

  private static Pattern spelling(String date) {
    return Pattern.compile(WEEKDAY + date + CLOCK, Pattern.CASE_INSENSITIVE);
  }

  private static @Nullable Instant instant(Matcher parts, String day, String month) {
    int hour = number(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        return null;
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = Objects.requireNonNullElse(parts.group("fraction"), "");
    String offset = parts.group("offset");
    if (offset != null && parts.group("hour") == null) {
      return null;
    }
    try {
      return LocalDateTime.of(
              number(parts.group("year")),
              month(Objects.requireNonNull(parts.group(month))),
              number(parts.group(day)),
              hour,
              number(parts.group("minute")),
              number(parts.group("second")),
              number(fraction + "0".repeat(9 - fraction.length())))
          .toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return number(text);
    }
    String start = text.toUpperCase(Locale.ROOT);
    return Arrays.stream(Month.values())
        .filter(month -> month.name().startsWith(start))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 0 : Integer.parseInt(digits);
  }
}
