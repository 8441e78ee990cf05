package io.hdstore.bootstrap.comparison;

import java.util.regex.Pattern;

/**
 * A statement for hdstore and for plain DuckDB, which differ where addresses and date strings
 * occur.
 *
 * @param text holds both spellings of such a place, as {@link #either} joins them
 * @param ordered whether its rows have one right order
 * @param mayFail whether an error can be its right outcome
 */
record Sql(String text, boolean ordered, boolean mayFail) {
  private static final Pattern INNERMOST = Pattern.compile("«([^«»¦]*)¦([^«»¦]*)»");

  static Sql unordered(String text) {
    return new Sql(text, false, false);
  }

  static Sql ordered(String text) {
    return new Sql(text, true, false);
  }

  static Sql fallible(String text) {
    return new Sql(text, false, true);
  }

  static String either(String ours, String plain) {
    return "«" + ours + "¦" + plain + "»";
  }

  String ours() {
    return resolve("$1");
  }

  String plain() {
    return resolve("$2");
  }

  private String resolve(String group) {
    String resolved = text;
    while (resolved.contains("«")) {
      resolved = INNERMOST.matcher(resolved).replaceAll(group);
    }
    return resolved;
  }
}
