package io.hdstore.domain.evaluation;

import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** SQL's {@code LIKE} on UTF-8: {@code %} is any text, and {@code _} is one character. */
public final class LikePattern {
  private final byte[] pattern;

  private final boolean anyCase;

  public LikePattern(String pattern, boolean anyCase) {
    this.pattern = anyCase ? lowerCase(pattern) : pattern.getBytes(StandardCharsets.UTF_8);
    this.anyCase = anyCase;
  }

  /** The text before the first wildcard of a pattern. */
  public static String prefixOf(String pattern) {
    int end = 0;
    while (end < pattern.length() && pattern.charAt(end) != '%' && pattern.charAt(end) != '_') {
      end++;
    }
    return pattern.substring(0, end);
  }

  public boolean matches(byte[] text, int start, int end) {
    if (!anyCase) {
      return matchesExactly(text, start, end);
    }
    byte[] lower = new byte[end - start];
    int allBits = 0;
    for (int i = 0; i < lower.length; i++) {
      byte letter = text[start + i];
      allBits |= letter;
      int isCapital = (('A' - 1 - letter) & (letter - 'Z' - 1)) >>> 31;
      lower[i] = (byte) (letter + isCapital * ('a' - 'A'));
    }
    if (allBits < 0) {
      lower = lowerCase(new String(text, start, end - start, StandardCharsets.UTF_8));
    }
    return matchesExactly(lower, 0, lower.length);
  }

  /** DuckDB lowers each character to one character, and the dotted capital I alone would not. */
  private static byte[] lowerCase(String text) {
    return text.replace('İ', 'i').toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8);
  }

  private boolean matchesExactly(byte[] text, int start, int end) {
    int at = start;
    int next = 0;
    // Only the latest % ever needs to take more text.
    int afterWildcard = -1;
    int wildcardEnd = start;
    while (at < end) {
      if (next < pattern.length && pattern[next] == '%') {
        afterWildcard = ++next;
        wildcardEnd = at;
        if (next == pattern.length) {
          return true;
        }
      } else if (next < pattern.length && (pattern[next] == '_' || pattern[next] == text[at])) {
        at = pattern[next++] == '_' ? afterCharacter(text, at, end) : at + 1;
      } else if (afterWildcard >= 0) {
        wildcardEnd = nextStart(text, wildcardEnd, end, pattern[afterWildcard]);
        at = wildcardEnd;
        next = afterWildcard;
      } else {
        return false;
      }
    }
    while (next < pattern.length && pattern[next] == '%') {
      next++;
    }
    return next == pattern.length;
  }

  /** The next place after this one where the rest of the pattern could begin. */
  private static int nextStart(byte[] text, int at, int end, byte wanted) {
    if (wanted == '_' || wanted == '%') {
      return afterCharacter(text, at, end);
    }
    int next = at + 1;
    while (next < end && text[next] != wanted) {
      next++;
    }
    return next;
  }

  private static int afterCharacter(byte[] text, int at, int end) {
    int next = at + 1;
    while (next < end && (text[next] & 0xc0) == 0x80) {
      next++;
    }
    return next;
  }
}
