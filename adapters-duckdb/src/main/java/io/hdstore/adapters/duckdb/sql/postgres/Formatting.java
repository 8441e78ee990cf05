package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's {@code format} and {@code quote_literal}. */
final class Formatting {
  private static final int MOST_CHARACTERS = 1 << 20;
  private static final Pattern SPECIFIER =
      Pattern.compile("(?s)%(?:([1-9][0-9]{0,2})\\$)?(-?)([0-9]{0,4})(.?)");

  private Formatting() {}

  static String format(Call call) {
    StringBuilder out = new StringBuilder();
    Matcher specifier = SPECIFIER.matcher(call.text(0));
    int position = 0;
    while (specifier.find()) {
      String piece = "%";
      if (!specifier.group().equals("%%")) {
        position = specifier.group(1) == null ? position + 1 : Integer.parseInt(specifier.group(1));
        piece = padded(argument(call, position, specifier.group(4)), specifier);
      }
      specifier.appendReplacement(out, Matcher.quoteReplacement(piece));
      if (out.length() > MOST_CHARACTERS) {
        throw failure("its result has more than " + MOST_CHARACTERS + " characters");
      }
    }
    return specifier.appendTail(out).toString();
  }

  static String literal(String text) {
    return (text.contains("\\") ? "E" : "") + Quote.string(text.replace("\\", "\\\\"));
  }

  private static String argument(Call call, int position, String type) {
    if (position >= call.size()) {
      throw failure("it has too few arguments");
    }
    String value = call.arguments().get(position);
    return switch (type) {
      case "s" -> Objects.requireNonNullElse(value, "");
      case "L" -> value == null ? "NULL" : literal(value);
      case "I" -> {
        if (value == null) {
          throw failure("null is no name");
        }
        yield call.catalog().identifiers().quote(value);
      }
      default -> throw failure("%" + type + " is none of %s, %I, %L and %%");
    };
  }

  private static String padded(String text, Matcher specifier) {
    int width = specifier.group(3).isEmpty() ? 0 : Integer.parseInt(specifier.group(3));
    String padding = " ".repeat(Math.max(0, width - text.codePointCount(0, text.length())));
    return specifier.group(2).isEmpty() ? padding + text : text + padding;
  }

  private static HdException failure(String reason) {
    return new HdException(ErrorCode.EVALUATION_FAILED, "Cannot evaluate format: " + reason);
  }
}
