package io.hdstore.application.sql;

import io.hdstore.domain.schema.Field;

/** Puts a user's text into a statement so that it stays text. */
public final class Quote {
  private Quote() {}

  public static String name(Field field) {
    return name(field.name());
  }

  public static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String string(String value) {
    return "'" + value.replace("'", "''") + "'";
  }
}
