package io.hdstore.application.load;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What some text means as a number.
 *
 * @param withPoint its value if the decimal mark is a point, and commas part thousands
 * @param withComma its value if it is the other way round
 */
record NumberText(@Nullable BigDecimal withPoint, @Nullable BigDecimal withComma) {
  static final int MAX_LENGTH = 400;

  private static final Pattern POINT = spelling('.', ',');
  private static final Pattern COMMA = spelling(',', '.');
  private static final Pattern SPECIAL =
      Pattern.compile("[+-]?(nan|inf|infinity)", Pattern.CASE_INSENSITIVE);

  static NumberText of(String text) {
    String signed = text.replace('\u2212', '-');
    return new NumberText(read(signed, POINT, '.'), read(signed, COMMA, ','));
  }

  /** The value of NaN and the infinities, and null for other text. */
  static @Nullable Double special(String text) {
    if (!SPECIAL.matcher(text).matches()) {
      return null;
    }
    if (text.toLowerCase(Locale.ROOT).endsWith("nan")) {
      return Double.NaN;
    }
    return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
  }

  boolean isAmbiguous() {
    return withPoint != null && withComma != null && withPoint.compareTo(withComma) != 0;
  }

  private static Pattern spelling(char mark, char thousands) {
    return Pattern.compile(
        "[+-]?(?=[%c]?\\d)(\\d*|[1-9]\\d{0,2}([%c '\u2019])\\d{3}(\\2\\d{3})*)([%c]\\d*)?"
                .formatted(mark, thousands, mark)
            + "([eE][+-]?\\d{1,3})?");
  }

  private static @Nullable BigDecimal read(String text, Pattern spelling, char mark) {
    if (text.length() > MAX_LENGTH) {
      return null;
    }
    Matcher matcher = spelling.matcher(text);
    if (!matcher.matches()) {
      return null;
    }
    String thousands = matcher.group(2);
    return new BigDecimal(
        (thousands == null ? text : text.replace(thousands, "")).replace(mark, '.'));
  }
}
