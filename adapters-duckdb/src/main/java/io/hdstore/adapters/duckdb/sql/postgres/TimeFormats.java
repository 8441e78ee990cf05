package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the patterns of {@code to_timestamp(text, format)} into those of {@code strptime}. */
final class TimeFormats {
  private static final Pattern PIECE =
      Pattern.compile(
          "(?is)(?:FM)?+(?:\"([^\"]*+)\"|(YYYY|YY|MONTH|MON|MM|MI|MS|DAY|DDD|DD|DY|HH24|HH12|HH|SS(?!SS)|US|FF[1-6]|AM|PM|TZH:?TZM|TZH|OF)|(.))");

  private TimeFormats() {}

  static String translate(String format) {
    StringBuilder out = new StringBuilder();
    for (Matcher piece = PIECE.matcher(format); piece.find(); ) {
      String other = piece.group(3);
      if (piece.group(2) != null) {
        out.append(specifier(piece.group(2).toUpperCase(Locale.ROOT)));
      } else if (other != null && Character.isLetter(other.charAt(0)) && !other.equals("T")) {
        throw new HdException(
            ErrorCode.UNSUPPORTED_STATEMENT,
            "Cannot read the time format \"%s\" at \"%s\". Use strptime"
                .formatted(format, format.substring(piece.start())));
      } else {
        out.append((other == null ? piece.group(1) : other).replace("%", "%%"));
      }
    }
    return out.toString();
  }

  private static String specifier(String pattern) {
    return switch (pattern) {
      case "YYYY" -> "%Y";
      case "YY" -> "%y";
      case "MONTH" -> "%B";
      case "MON" -> "%b";
      case "MM" -> "%m";
      case "DAY" -> "%A";
      case "DY" -> "%a";
      case "DDD" -> "%j";
      case "DD" -> "%d";
      case "HH24" -> "%H";
      case "HH12", "HH" -> "%I";
      case "MI" -> "%M";
      case "SS" -> "%S";
      case "AM", "PM" -> "%p";
      case "TZH", "TZH:TZM", "TZHTZM", "OF" -> "%z";
      default -> "%f";
    };
  }
}
