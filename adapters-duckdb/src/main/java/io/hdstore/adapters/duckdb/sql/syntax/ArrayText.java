package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads an array as PostgreSQL writes it, whose quoting is not that of DuckDB's lists. */
public final class ArrayText {
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(?s)\\G\\s*+(?:\"((?:[^\"\\\\]|\\\\.)*+)\"\\s*+|([^\"\\\\{},]++))(?:,(?!\\z)|\\z)");
  private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.)");

  private ArrayText() {}

  /** The text of each element of an array with one dimension, or null for SQL's null. */
  public static List<@Nullable String> elements(String array) {
    String text = array.strip();
    if (!text.startsWith("{") || !text.endsWith("}")) {
      throw malformed();
    }
    String inside = text.substring(1, text.length() - 1).strip();
    List<@Nullable String> elements = new ArrayList<>();
    int end = 0;
    for (Matcher element = ELEMENT.matcher(inside); element.find(); end = element.end()) {
      if (element.group(1) != null) {
        elements.add(ESCAPE.matcher(element.group(1)).replaceAll("$1"));
      } else {
        String bare = element.group(2).strip();
        elements.add(bare.equalsIgnoreCase("NULL") ? null : bare);
      }
    }
    if (end < inside.length()) {
      throw malformed();
    }
    return elements;
  }

  /** The array as DuckDB writes a list. */
  static String asList(String array) {
    return elements(array).stream()
        .map(text -> text == null ? "NULL" : '"' + text.replaceAll("[\"\\\\]", "\\\\$0") + '"')
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static HdException malformed() {
    return new HdException(
        ErrorCode.EVALUATION_FAILED,
        "An array must have one dimension and be written like {1,2} or {\"a b\",c}");
  }
}
