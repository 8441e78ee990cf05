package io.hdstore.application.sql;

/**
 * A piece of SQL text, from {@code start} up to {@code end}.
 *
 * @param source the whole text
 */
public record Token(Type type, String source, int start, int end) {

  public enum Type {
    WORD,
    /** A name in double quotes. */
    QUOTED_NAME,
    /** A string in single quotes, with no escapes but the doubled quote. */
    STRING,
    /** A string with backslash escapes or dollar quotes, or any that is never closed. */
    OTHER_STRING,
    NUMBER,
    /** Any other single character. */
    SYMBOL
  }

  public String text() {
    return source.substring(start, end);
  }

  /** The text without its quotes. */
  public String value() {
    if (type != Type.STRING && type != Type.QUOTED_NAME) {
      return text();
    }
    String quote = source.substring(start, start + 1);
    return source.substring(start + 1, end - 1).replace(quote + quote, quote);
  }

  /** Whether this is the keyword or symbol, in any letter case. */
  public boolean is(String word) {
    return end - start == word.length() && source.regionMatches(true, start, word, 0, end - start);
  }
}
