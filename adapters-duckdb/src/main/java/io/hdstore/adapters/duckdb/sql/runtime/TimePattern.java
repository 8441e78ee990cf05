package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.ZonedDateTime;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A format of PostgreSQL's {@code to_char}. PostgreSQL copies a letter that begins no pattern, but
 * here that is an error, since the letter may begin a pattern that only PostgreSQL knows.
 */
final class TimePattern {
  /** Longest first, and with those that we lack if they would be read as several that we have. */
  private static final String NUMBERS =
      "HH24|HH12|HH|MI|MM|MS|US|FF[1-6]|SSSSS|SSSS|SS|Y,YYY|Y{1,4}|IDDD|ID|IW|IY{0,3}|DDD|DD|D|WW|W|Q";

  private static final String WORDS = "MONTH|MON|DAY|DY|AM|PM|TZH|TZM|TZ|OF";
  private static final Pattern PIECE =
      Pattern.compile(
          "(?s)(?<fill>FM|fm)?+(?:(?<word>%s|Month|Mon|Day|Dy)|(?<number>%s)(?<th>TH|th)?)"
                  .formatted(inBothCases(WORDS), inBothCases(NUMBERS))
              + "|\"(?<quoted>(?:[^\"\\\\]|\\\\.?)*+)\"?|\\\\(?=\")(?<escaped>.)|(?<other>[^A-Za-z]|T(?![HM])|Z)");

  private static final Pattern OF_A_NUMBER = Pattern.compile("(?i)(FM)?(?=.*[09])[09.,DG ]+");
  private static final int LONGEST_NAME = "September".length();

  private final String format;
  private final List<Piece> pieces = new ArrayList<>();

  private interface Piece {
    String text(ZonedDateTime time, boolean hasZone);
  }

  TimePattern(String format) {
    this.format = format;
    if (OF_A_NUMBER.matcher(format).matches()) {
      throw refusal("it is for a number, and to_char takes only dates and times");
    }
    Matcher piece = PIECE.matcher(format);
    for (int at = 0; at < format.length(); at = piece.end()) {
      if (!piece.region(at, format.length()).lookingAt()) {
        throw unknown(format.substring(at));
      }
      pieces.add(piece(piece));
    }
  }

  /**
   * @param hasZone false for a timestamp without a time zone, which is given as one in UTC
   */
  String format(ZonedDateTime time, boolean hasZone) {
    if (time.getYear() < 1) {
      throw refusal("a time is before the year 1");
    }
    StringBuilder text = new StringBuilder();
    pieces.forEach(piece -> text.append(piece.text(time, hasZone)));
    return text.toString();
  }

  private Piece piece(Matcher piece) {
    boolean pads = piece.group("fill") == null;
    if (piece.group("word") != null) {
      return word(piece.group("word"), pads);
    }
    if (piece.group("number") != null) {
      return withOrdinal(number(piece.group("number"), pads), piece.group("th"));
    }
    String quoted = piece.group("quoted");
    String text =
        quoted != null
            ? quoted.replaceAll("(?s)\\\\(.)", "$1")
            : piece.group(piece.group("other") != null ? "other" : "escaped");
    return (_, _) -> text;
  }

  private Piece number(String pattern, boolean pads) {
    String name = pattern.toUpperCase(Locale.ROOT);
    int width = pads ? name.length() : 0;
    int two = pads ? 2 : 0;
    int modulus = name.length() < 4 ? Math.powExact(10, name.length()) : Integer.MAX_VALUE;
    return switch (name) {
      case "YYYY", "YYY", "YY", "Y" -> digits(width, time -> time.getYear() % modulus);
      case "IYYY", "IYY", "IY", "I" ->
          digits(width, time -> time.get(IsoFields.WEEK_BASED_YEAR) % modulus);
      case "Q" -> digits(width, time -> time.get(IsoFields.QUARTER_OF_YEAR));
      case "MM" -> digits(width, ZonedDateTime::getMonthValue);
      case "WW" -> digits(width, time -> (time.getDayOfYear() + 6) / 7);
      case "W" -> digits(width, time -> (time.getDayOfMonth() + 6) / 7);
      case "IW" -> digits(width, time -> time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case "DDD" -> digits(width, ZonedDateTime::getDayOfYear);
      case "DD" -> digits(width, ZonedDateTime::getDayOfMonth);
      case "D" -> digits(0, time -> time.getDayOfWeek().getValue() % 7 + 1);
      case "ID" -> digits(0, time -> time.getDayOfWeek().getValue());
      case "HH24" -> digits(two, ZonedDateTime::getHour);
      case "HH12", "HH" -> digits(two, time -> (time.getHour() + 11) % 12 + 1);
      case "MI" -> digits(width, ZonedDateTime::getMinute);
      case "SS" -> digits(width, ZonedDateTime::getSecond);
      case "SSSS", "SSSSS" -> digits(0, time -> time.toLocalTime().toSecondOfDay());
      case "MS" -> fraction(3);
      case "US" -> fraction(6);
      case "FF1", "FF2", "FF3", "FF4", "FF5", "FF6" -> fraction(name.charAt(2) - '0');
      default -> throw unknown(pattern);
    };
  }

  private Piece word(String pattern, boolean pads) {
    int width = pads ? LONGEST_NAME : 0;
    return switch (pattern.toUpperCase(Locale.ROOT)) {
      case "MONTH" -> name(pattern, width, time -> time.getMonth().name());
      case "MON" -> name(pattern, 0, time -> time.getMonth().name().substring(0, 3));
      case "DAY" -> name(pattern, width, time -> time.getDayOfWeek().name());
      case "DY" -> name(pattern, 0, time -> time.getDayOfWeek().name().substring(0, 3));
      case "AM", "PM" -> name(pattern, 0, time -> time.getHour() < 12 ? "AM" : "PM");
      case "TZH" -> (time, _) -> offsetHours(time, 2);
      case "TZM" -> digits(2, TimePattern::offsetMinutes);
      case "OF" ->
          (time, _) ->
              offsetHours(time, pads ? 2 : 0)
                  + (time.getOffset().getTotalSeconds() % 3600 == 0
                      ? ""
                      : ":" + padded(offsetMinutes(time), 2));
      default -> (time, hasZone) -> hasZone ? inCaseOf(pattern, zoneName(time)) : "";
    };
  }

  /** Java and PostgreSQL abbreviate many other zones differently. */
  private String zoneName(ZonedDateTime time) {
    if (!time.getZone().getId().matches("(Etc/)?UTC")) {
      throw refusal("TZ names no zone but UTC. OF gives the offset");
    }
    return "UTC";
  }

  private static Piece name(String pattern, int width, Function<ZonedDateTime, String> capitals) {
    return (time, _) -> {
      String name = inCaseOf(pattern, capitals.apply(time));
      return name + " ".repeat(Math.max(0, width - name.length()));
    };
  }

  private static String inCaseOf(String pattern, String capitals) {
    int kept =
        Character.isLowerCase(pattern.charAt(0))
            ? 0
            : Character.isLowerCase(pattern.charAt(1)) ? 1 : capitals.length();
    return capitals.substring(0, kept) + capitals.substring(kept).toLowerCase(Locale.ROOT);
  }

  private static Piece withOrdinal(Piece number, @Nullable String suffix) {
    if (suffix == null) {
      return number;
    }
    return (time, hasZone) -> {
      String digits = number.text(time, hasZone);
      int last = Integer.parseInt(digits) % 100;
      int place = last / 10 == 1 || last % 10 > 3 ? 0 : last % 10;
      return digits + inCaseOf(suffix, List.of("TH", "ST", "ND", "RD").get(place));
    };
  }

  private static Piece fraction(int places) {
    return digits(places, time -> time.getNano() / Math.powExact(10, 9 - places));
  }

  private static Piece digits(int width, ToIntFunction<ZonedDateTime> field) {
    return (time, _) -> padded(field.applyAsInt(time), width);
  }

  private static String offsetHours(ZonedDateTime time, int width) {
    int seconds = time.getOffset().getTotalSeconds();
    return (seconds < 0 ? "-" : "+") + padded(Math.abs(seconds) / 3600, width);
  }

  private static int offsetMinutes(ZonedDateTime time) {
    return Math.abs(time.getOffset().getTotalSeconds()) / 60 % 60;
  }

  private static String padded(int number, int width) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }

  private static String inBothCases(String patterns) {
    return patterns + "|" + patterns.toLowerCase(Locale.ROOT);
  }

  private HdException unknown(String rest) {
    return refusal("there is no pattern at \"" + rest + "\". Put plain text in double quotes");
  }

  private HdException refusal(String reason) {
    return new HdException(
        ErrorCode.EVALUATION_FAILED,
        "Cannot use the format \"%s\" in to_char: %s".formatted(format, reason));
  }
}
