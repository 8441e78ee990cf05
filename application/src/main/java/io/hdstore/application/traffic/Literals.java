package io.hdstore.application.traffic;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Network;
import java.time.Instant;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Checks a filter's values against their field, so that none is rounded or misread. */
final class Literals {
  private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,78}");
  private static final Pattern DECIMAL = Pattern.compile("-?[0-9]{1,38}(\\.[0-9]{1,38})?");
  private static final int MAX_LONG_DIGITS = 18;

  private Literals() {}

  static Parameter time(TimedDataset dataset, long second) {
    return dataset.countsMicroseconds()
        ? typed(SqlType.Name.TIMESTAMPTZ, Instant.ofEpochSecond(second).toString())
        : whole(Long.toString(second));
  }

  static Parameter value(Field field, String text) {
    SqlType type = field.sqlType();
    return value(
        field, type.equals(SqlType.BIG_INTEGER) ? SqlType.of(SqlType.Name.HUGEINT) : type, text);
  }

  private static Parameter value(Field field, SqlType type, String text) {
    return switch (type.name()) {
      case SMALLINT, INTEGER, BIGINT, HUGEINT ->
          whole(checked(field, text, WHOLE.matcher(text).matches(), "a whole number"));
      case DECIMAL ->
          typed(
              SqlType.Name.DECIMAL,
              checked(field, text, DECIMAL.matcher(text).matches(), "a number"));
      case BOOLEAN ->
          typed(
              SqlType.Name.BOOLEAN,
              checked(field, text, text.equals("true") || text.equals("false"), "true or false"));
      case ADDRESS ->
          untyped(checked(field, text, Addresses.parse(text).isPresent(), "an address"));
      case BYTES -> typed(SqlType.Name.BYTES, text);
      case LIST -> throw HdException.invalid("Filter the array " + field.name() + " with CONTAINS");
      case TEXT ->
          field.mapping() instanceof Enumeration labels
              ? label(field, labels, text)
              : untyped(text);
      case REAL, DOUBLE, JSON, DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL, UUID -> untyped(text);
    };
  }

  static Parameter network(Field field, String text) {
    return untyped(checked(field, text, Network.parse(text).isPresent(), "a network"));
  }

  /** A part of a text, or an element of an array. */
  static Parameter part(Field field, String text) {
    SqlType type = field.sqlType();
    SqlType element = type.element();
    if (element != null) {
      return element.name() == SqlType.Name.TEXT ? untyped(text) : value(field, element, text);
    }
    if (type.name() != SqlType.Name.TEXT || type.isNumber()) {
      throw HdException.invalid(
          "CONTAINS needs text or an array, which " + field.name() + " is not");
    }
    return untyped(text);
  }

  static Parameter utf8(String text) {
    return typed(SqlType.Name.BYTES, "\\x" + HexFormat.of().formatHex(text.getBytes(UTF_8)));
  }

  /** An enumeration also compares with its codes. */
  private static Parameter label(Field field, Enumeration labels, String text) {
    boolean isLabel = labels.ownCode(text) != null || text.equals(labels.defaultLabel());
    return isLabel
        ? untyped(text)
        : whole(checked(field, text, WHOLE.matcher(text).matches(), "one of its labels or codes"));
  }

  private static Parameter whole(String digits) {
    return typed(
        digits.length() <= MAX_LONG_DIGITS ? SqlType.Name.BIGINT : SqlType.Name.HUGEINT, digits);
  }

  private static Parameter typed(SqlType.Name type, String text) {
    return new Parameter(SqlType.of(type), text);
  }

  private static Parameter untyped(String text) {
    return new Parameter(null, text);
  }

  private static String checked(Field field, String text, boolean fits, String expected) {
    if (!fits) {
      throw HdException.invalid(
          "Cannot filter %s by \"%s\": it is not %s".formatted(field.name(), text, expected));
    }
    return text;
  }
}
