package io.hdstore.application.sql;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What {@code SET} and {@code SHOW} know. Most are here because PostgreSQL's drivers use them. */
enum Variable {
  HD_PUSHDOWN("hd_pushdown", "on", "on|off"),
  HD_SUMMARIES("hd_summaries", "on", "on|off"),
  HD_SNAPSHOT("hd_snapshot", "", "|" + Hold.ID_PATTERN),
  TIME_ZONE("TimeZone", "UTC", ".*"),
  STATEMENT_TIMEOUT("statement_timeout", "0", "[0-9]{1,9} ?(ms|s|min|h)?"),
  APPLICATION_NAME("application_name", "", ".*"),
  BYTEA_OUTPUT("bytea_output", "hex", "hex"),
  CLIENT_ENCODING("client_encoding", "UTF8", "utf-?8|unicode|sql_ascii"),
  CLIENT_MIN_MESSAGES("client_min_messages", "notice", ".*"),
  DATE_STYLE("DateStyle", "ISO, MDY", "iso(, ?(mdy|dmy|ymd))?"),
  DEFAULT_TABLE_ACCESS_METHOD("default_table_access_method", "heap", "heap"),
  DEFAULT_TRANSACTION_ISOLATION("default_transaction_isolation", "read committed", ".*"),
  DEFAULT_TRANSACTION_READ_ONLY("default_transaction_read_only", "on", "on|off"),
  EXTRA_FLOAT_DIGITS("extra_float_digits", "1", "-?[0-9]+"),
  IDLE_IN_TRANSACTION_SESSION_TIMEOUT("idle_in_transaction_session_timeout", "0", ".*"),
  INTEGER_DATETIMES("integer_datetimes", "on", "on"),
  INTERVAL_STYLE("IntervalStyle", "postgres", "postgres"),
  IS_SUPERUSER("is_superuser", "off", "off"),
  JIT("jit", "off", "on|off"),
  LOCK_TIMEOUT("lock_timeout", "0", ".*"),
  MAX_IDENTIFIER_LENGTH("max_identifier_length", "63", "63"),
  MAX_INDEX_KEYS("max_index_keys", "32", "32"),
  SEARCH_PATH("search_path", "public", ".*"),
  SERVER_ENCODING("server_encoding", "UTF8", "utf8"),
  SERVER_VERSION("server_version", "16.0", "16\\.0"),
  SERVER_VERSION_NUM("server_version_num", "160000", "160000"),
  STANDARD_CONFORMING_STRINGS("standard_conforming_strings", "on", "on"),
  TRANSACTION_ISOLATION("transaction_isolation", "read committed", ".*"),
  TRANSACTION_READ_ONLY("transaction_read_only", "on", "on|off");

  private final String label;
  private final String initial;
  private final Pattern allowed;

  Variable(String label, String initial, String allowed) {
    this.label = label;
    this.initial = initial;
    this.allowed = Pattern.compile(allowed, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
  }

  static Optional<Variable> named(String name) {
    return Arrays.stream(values()).filter(each -> each.label.equalsIgnoreCase(name)).findFirst();
  }

  static Variable require(String name) {
    return named(name).orElseThrow(() -> SessionState.noSetting(name));
  }

  String label() {
    return label;
  }

  String initial() {
    return initial;
  }

  /** The value as {@code SHOW} gives it, if this variable can take it. */
  String checked(String value) {
    String spelled = initial.equals("on") || initial.equals("off") ? asSwitch(value) : value;
    if (!allowed.matcher(spelled).matches()) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT,
          "Cannot set " + label + " to \"" + value + "\". Its default is \"" + initial + "\"");
    }
    return spelled;
  }

  private static String asSwitch(String value) {
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "on", "true", "yes", "1" -> "on";
      case "off", "false", "no", "0" -> "off";
      default -> value;
    };
  }
}
