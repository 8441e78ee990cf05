package io.hdstore.application.sql;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one session's variables. A running query may change them too. */
final class SessionVariables implements SessionState {
  private static final ZoneId UTC = ZoneId.of("UTC");
  private static final Pattern HOURS_EAST = Pattern.compile("[+-]?[0-9]{1,2}(\\.(0|25|50?|75))?");
  private static final Pattern POSIX_OFFSET =
      Pattern.compile("(?i)(?:GMT|UTC)?([+-])([0-9]{1,2})(?::([0-9]{2}))?");

  private final SqlSettings settings;
  private final Map<Variable, String> values = new EnumMap<>(Variable.class);
  private final Map<Variable, String> lasting = new EnumMap<>(Variable.class);
  private final Identity identity;
  private final int number;
  private @Nullable Transaction<Saved> transaction;
  private ZoneId zone = UTC;
  private Duration timeout;
  private volatile ScanGuard guard = ScanGuard.NONE;

  /**
   * The variables that differ from their defaults.
   *
   * @param current with the values that last only for the transaction
   * @param lasting without those
   */
  private record Saved(Map<Variable, String> current, Map<Variable, String> lasting) {}

  SessionVariables(SqlSettings settings, Identity identity, int number) {
    this.number = number;
    this.settings = settings;
    this.identity = identity;
    this.timeout = settings.timeout();
  }

  @Override
  public int number() {
    return number;
  }

  @Override
  public ScanGuard guard() {
    return guard;
  }

  void guard(ScanGuard newGuard) {
    guard = newGuard;
  }

  @Override
  public String user() {
    return identity.user();
  }

  @Override
  public synchronized Map<String, String> settings() {
    Map<String, String> all = new LinkedHashMap<>();
    Stream.of(Variable.values()).forEach(variable -> all.put(variable.label(), get(variable)));
    return all;
  }

  synchronized String get(Variable variable) {
    String value = values.get(variable);
    if (value != null) {
      return value;
    }
    boolean switchedOff =
        (variable == Variable.HD_PUSHDOWN && !settings.pushdown())
            || (variable == Variable.HD_SUMMARIES && !settings.summaries());
    return switchedOff ? "off" : variable.initial();
  }

  @Override
  public synchronized String set(String name, String value, boolean local) {
    Variable variable = Variable.require(name);
    change(variable, value, local);
    return variable.checked(value);
  }

  /** Sets a variable, or with null restores its default. */
  synchronized void change(Variable variable, @Nullable String value, boolean local) {
    apply(variable, value);
    if (!local) {
      lasting.compute(variable, (_, _) -> values.get(variable));
    } else if (transaction == null) {
      apply(variable, lasting.get(variable));
    }
  }

  synchronized void begin() {
    if (transaction == null) {
      transaction = new Transaction<>(snapshot());
    }
  }

  synchronized void end(boolean commit) {
    if (transaction != null) {
      Map<Variable, String> kept = Map.copyOf(lasting);
      restore(commit ? new Saved(kept, kept) : transaction.atStart());
      transaction = null;
    }
  }

  synchronized void save(String savepoint) {
    transaction().save(savepoint, snapshot());
  }

  synchronized void release(String savepoint) {
    transaction().release(savepoint);
  }

  synchronized void returnTo(String savepoint) {
    restore(transaction().returnTo(savepoint));
  }

  private Transaction<Saved> transaction() {
    if (transaction == null) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT, "A savepoint needs a transaction. Send BEGIN first");
    }
    return transaction;
  }

  private Saved snapshot() {
    return new Saved(Map.copyOf(values), Map.copyOf(lasting));
  }

  private void restore(Saved saved) {
    Stream.of(Variable.values())
        .filter(variable -> !Objects.equals(values.get(variable), saved.current().get(variable)))
        .forEach(variable -> apply(variable, saved.current().get(variable)));
    lasting.clear();
    lasting.putAll(saved.lasting());
  }

  private void apply(Variable variable, @Nullable String value) {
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

  synchronized void resetAll() {
    restore(new Saved(Map.of(), Map.of()));
  }

  boolean isOn(Variable variable) {
    return get(variable).equals("on");
  }

  synchronized ZoneId zone() {
    return zone;
  }

  /** A session can shorten the operator's time-out, and never lengthen it. */
  synchronized Duration timeout() {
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
        return ZoneOffset.ofTotalSeconds((int) (3600 * Double.parseDouble(name)));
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
