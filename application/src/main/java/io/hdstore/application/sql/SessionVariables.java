package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values of one session's variables. */
final class SessionVariables {
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final Pattern HOURS_EAST = Pattern.compile("[+-]?[0-9]{1,2}");
  private static final Pattern POSIX_OFFSET =
      Pattern.compile("(?i)(?:GMT|UTC)?([+-])([0-9]{1,2})(?::([0-9]{2}))?");

  private final SqlSettings settings;
  private final Map<Variable, String> values = new EnumMap<>(Variable.class);
  private ZoneId zone = UTC;
  private Duration timeout;

  SessionVariables(SqlSettings settings) {
    this.settings = settings;
    this.timeout = settings.timeout();
  }

  String get(Variable variable) {
    String value = values.get(variable);
    if (value != null) {
      return value;
    }
    boolean switchedOff =
        (variable == Variable.HD_PUSHDOWN && !settings.pushdown())
            || (variable == Variable.HD_SUMMARIES && !settings.summaries());
    return switchedOff ? "off" : variable.initial();
  }

  /** Sets a variable, or with null restores its default. */
  void set(Variable variable, @Nullable String value) {
    String checked = value == null ? variable.initial() : variable.checked(value);
    if (variable == Variable.TIME_ZONE) {
      zone = zoneNamed(checked);
    } else if (variable == Variable.STATEMENT_TIMEOUT) {
      Duration asked = duration(checked.toLowerCase(Locale.ROOT));
      boolean shorter = !asked.isZero() && asked.compareTo(settings.timeout()) < 0;
      timeout = shorter ? asked : settings.timeout();
    }
    if (value == null) {
      values.remove(variable);
    } else {
      values.put(variable, checked);
    }
  }

  void resetAll() {
    List.copyOf(values.keySet()).forEach(variable -> set(variable, null));
  }

  boolean isOn(Variable variable) {
    return get(variable).equals("on");
  }

  ZoneId zone() {
    return zone;
  }

  /** A session can shorten the operator's time-out, and never lengthen it. */
  Duration timeout() {
    return timeout;
  }

  private static Duration duration(String text) {
    long count = Long.parseLong(text.replaceAll("[^0-9]", ""));
    return switch (text.replaceAll("[0-9 ]", "")) {
      case "s" -> Duration.ofSeconds(count);
      case "min" -> Duration.ofMinutes(count);
      case "h" -> Duration.ofHours(count);
      default -> Duration.ofMillis(count);
    };
  }

  /** As in PostgreSQL, a bare number counts hours east, and any other offset counts west. */
  private static ZoneId zoneNamed(String name) {
    Matcher posix = POSIX_OFFSET.matcher(name);
    try {
      if (HOURS_EAST.matcher(name).matches()) {
        return ZoneOffset.ofHours(Integer.parseInt(name));
      }
      if (posix.matches()) {
        int sign = posix.group(1).equals("+") ? -1 : 1;
        int minutes = posix.group(3) == null ? 0 : Integer.parseInt(posix.group(3));
        return ZoneOffset.ofHoursMinutes(sign * Integer.parseInt(posix.group(2)), sign * minutes);
      }
      return ZoneId.of(
          ZoneId.getAvailableZoneIds().stream()
              .filter(name::equalsIgnoreCase)
              .findFirst()
              .orElse(name));
    } catch (DateTimeException unknown) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT,
          "There is no time zone \"" + name + "\". Use a name such as UTC or Europe/Paris",
          unknown);
    }
  }
}
