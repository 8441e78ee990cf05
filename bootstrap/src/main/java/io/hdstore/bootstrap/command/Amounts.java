package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.settings.WholeNumbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Ages, sizes and counts as people write them. */
final class Amounts {
  static final String AGE = "a number with s, min, h, d, w or y, such as 90d, or off";
  static final String SIZE =
      "a number with kB, MB, GB, TB, KiB, MiB, GiB or TiB, such as 500GB, or off";

  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,6})?) ?([a-z]+)");
  private static final long DAY = 24 * 3600;

  /** There is no "m", which some would take for months. A year has its leap day. */
  private static final Map<String, Long> AGES =
      Map.of("s", 1L, "min", 60L, "h", 3600L, "d", DAY, "w", 7 * DAY, "y", 366 * DAY);

  private static final Map<String, Long> SIZES =
      Map.of(
          "kb",
          1000L,
          "mb",
          1_000_000L,
          "gb",
          1_000_000_000L,
          "tb",
          1_000_000_000_000L,
          "kib",
          1L << 10,
          "mib",
          1L << 20,
          "gib",
          1L << 30,
          "tib",
          1L << 40);

  private Amounts() {}

  /** Seconds, or 0 for "off". */
  static Optional<Long> parseAge(String text) {
    return parse(text, AGES);
  }

  /** Bytes, or 0 for "off". */
  static Optional<Long> parseSize(String text) {
    return parse(text, SIZES);
  }

  static String age(long seconds) {
    String unit =
        Stream.of("d", "h", "min")
            .filter(name -> seconds % unit(name) == 0)
            .findFirst()
            .orElse("s");
    return seconds / unit(unit) + unit;
  }

  static String size(long bytes) {
    String[] units = {"bytes", "kB", "MB", "GB", "TB"};
    int unit = Math.min((Long.toString(bytes).length() - 1) / 3, units.length - 1);
    BigDecimal number = BigDecimal.valueOf(bytes, 3 * unit).round(new MathContext(3));
    return number.stripTrailingZeros().toPlainString() + " " + units[unit];
  }

  static String records(long count) {
    return WholeNumbers.show(count) + (count == 1 ? " record" : " records");
  }

  private static long unit(String name) {
    return Objects.requireNonNull(AGES.get(name));
  }

  private static Optional<Long> parse(String text, Map<String, Long> units) {
    if (text.equalsIgnoreCase("off")) {
      return Optional.of(0L);
    }
    Matcher parts = AMOUNT.matcher(text.toLowerCase(Locale.ROOT));
    return Optional.ofNullable(parts.matches() ? units.get(parts.group(2)) : null)
        .map(
            unit ->
                new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit)).toBigInteger())
        .filter(amount -> amount.signum() > 0 && amount.bitLength() < Long.SIZE)
        .map(BigInteger::longValue);
  }
}
