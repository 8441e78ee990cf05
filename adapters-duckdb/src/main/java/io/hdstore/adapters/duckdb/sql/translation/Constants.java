package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.runtime.AddressNumbers;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads literals and converts constants. It does the plain cases itself, and asks DuckDB the rest.
 */
record Constants(Evaluator evaluator) {
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]{1,18}");
  private static final Pattern DECIMAL = Pattern.compile("-?[0-9]{1,9}(\\.[0-9]{1,9})?");
  private static final Pattern TIME =
      Pattern.compile(
          "([1-9][0-9]{3}-[0-9]{2}-[0-9]{2})(?:["
              + " T]([0-9]{2}:[0-9]{2}:[0-9]{2}(?:\\.[0-9]{1,6})?)(Z|[+-][0-9]{2}(?::[0-9]{2})?)?)?");

  /** Doubles hold every integer of fewer bits. */
  static final int EXACT_BITS = 53;

  @Nullable Term literal(ObjectNode node) {
    String text = Nodes.literalText(node);
    String kind = Nodes.literalKind(node);
    if (kind.equals("INTEGER")) {
      return integer(text);
    }
    if (kind.equals("NUMERIC") && DECIMAL.matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text);
      return Term.constant(
          Value.Whole.of(number.unscaledValue()), SqlType.decimal(18, number.scale()));
    }
    return switch (kind) {
      case "STRING" ->
          new Term(
              new Expression.Constant(Kind.BYTES, Value.of(text)), SqlType.of(Name.TEXT), true);
      case "BOOLEAN" ->
          Term.condition(text.equalsIgnoreCase("true") ? Expression.TRUE : Expression.FALSE);
      case "NULL_LITERAL" -> Term.NULL;
      default -> evaluator.fold(node);
    };
  }

  /** What DuckDB's cast of the constant gives, or null if it fails or we cannot ask. */
  @Nullable Term cast(Term constant, Name type) {
    Value value = constant.value();
    Value converted = value == null || constant.name() == type ? value : castHere(constant, type);
    if (value == null || converted != null) {
      return Term.constant(converted, SqlType.of(type));
    }
    ObjectNode source = node(constant);
    return source == null ? null : evaluator.fold(Build.cast(source, type));
  }

  /** What DuckDB reads a string as, in a type that has parameters. */
  @Nullable Term parse(Term text, SqlType type) {
    ObjectNode source = node(text);
    return source == null ? null : evaluator.fold(Build.cast(source, type));
  }

  private static @Nullable Term integer(String text) {
    String digits = text.replace("_", "");
    BigInteger number = digits.length() > 40 ? null : new BigInteger(digits);
    if (number == null || number.bitLength() > 127) {
      return null;
    }
    Value.Whole value = Value.Whole.of(number);
    return new Term(
        new Expression.Constant(Kind.WHOLE, value), SqlType.of(Integers.typeOf(value)), true);
  }

  private @Nullable Value castHere(Term constant, Name type) {
    String text = constant.asText();
    if (text != null) {
      return parse(text, type);
    }
    if (constant.value() instanceof Value.Whole whole && constant.isInteger()) {
      if (type == Name.ADDRESS) {
        return whole.high() < 0 ? null : AddressNumbers.address(whole);
      }
      if (Integers.TYPES.contains(type)) {
        return Integers.fits(whole, type) ? whole : null;
      }
    }
    BigDecimal number = constant.asDecimal();
    if (number != null && type == Name.DOUBLE) {
      return number.unscaledValue().bitLength() < EXACT_BITS && number.scale() <= 15
          ? Value.of(number.doubleValue())
          : null;
    }
    return constant.name() == Name.REAL && type == Name.DOUBLE ? constant.value() : null;
  }

  private @Nullable Value parse(String text, Name type) {
    if (Integers.TYPES.contains(type) && WHOLE_NUMBER.matcher(text).matches()) {
      Value.Whole number = Value.of(Long.parseLong(text));
      return Integers.fits(number, type) ? number : null;
    }
    return switch (type) {
      case ADDRESS -> Addresses.parse(text).orElse(null);
      case TIMESTAMPTZ -> parseTime(text);
      case DATE -> parseDate(text);
      default -> null;
    };
  }

  private static @Nullable Value parseDate(String text) {
    try {
      return TIME.matcher(text).matches() ? Value.of(LocalDate.parse(text).toEpochDay()) : null;
    } catch (DateTimeException unusual) {
      return null;
    }
  }

  /** A local time in a zone whose clocks change may be ambiguous, and is left to DuckDB. */
  private @Nullable Value parseTime(String text) {
    Matcher parts = TIME.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      ZoneId zone =
          parts.group(3) == null ? evaluator.zone().normalized() : ZoneOffset.of(parts.group(3));
      if (!(zone instanceof ZoneOffset offset)) {
        return null;
      }
      String time = parts.group(2) == null ? "00:00" : parts.group(2);
      Instant instant = LocalDateTime.parse(parts.group(1) + "T" + time).toInstant(offset);
      return Value.of(instant.getEpochSecond() * Times.MICROS + instant.getNano() / 1000);
    } catch (DateTimeException unusual) {
      return null;
    }
  }

  /** Syntax that gives the constant, for the types that have any. */
  private static @Nullable ObjectNode node(Term constant) {
    String text = constant.asText();
    BigDecimal number = constant.asDecimal();
    if (text != null) {
      return text.indexOf('\0') < 0 ? Build.string(text) : null;
    }
    if (number != null) {
      return Build.literal(number.scale() == 0 ? "INTEGER" : "NUMERIC", number.toPlainString());
    }
    if (constant.value() instanceof Value.Whole whole && Math.abs(whole.low()) < 1L << 60) {
      if (constant.name() == Name.TIMESTAMP) {
        return Build.call("make_timestamp", Build.integer(whole.low()));
      }
      if (constant.name() == Name.DATE) {
        return Build.call("make_date", Build.integer(whole.low()));
      }
    }
    return null;
  }
}
