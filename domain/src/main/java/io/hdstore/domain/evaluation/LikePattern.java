package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.EightBytes;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** SQL's {@code LIKE} on UTF-8: {@code %} is any text, and {@code _} is one character. */
public final class LikePattern {
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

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
        if (next == pattern.length) {
          return true;
        }
        wildcardEnd = firstStart(text, at, end, afterWildcard);
        at = wildcardEnd;
      } else if (next < pattern.length && (pattern[next] == '_' || pattern[next] == text[at])) {
        at = pattern[next++] == '_' ? afterCharacter(text, at, end) : at + 1;
      } else if (afterWildcard >= 0) {
        wildcardEnd = firstStart(text, afterCharacter(text, wildcardEnd, end), end, afterWildcard);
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

  /**
   * The first place from this one on where the pattern's rest could begin, or the end. It tries
   * eight places at once, and by two bytes, as one alone would often raise false hopes.
   */
  private int firstStart(byte[] text, int from, int end, int rest) {
    if (!isLiteral(rest)) {
      return from;
    }
    int second = isLiteral(rest + 1) ? 1 : 0;
    long firsts = EACH_BYTE * (pattern[rest] & 0xff);
    long seconds = EACH_BYTE * (pattern[rest + second] & 0xff);
    int at = from;
    for (; at < end && at + Long.BYTES < text.length; at += Long.BYTES) {
      long differences =
          (EightBytes.at(text, at) ^ firsts) | (EightBytes.at(text, at + second) ^ seconds);
      long zeros = (differences - EACH_BYTE) & ~differences & (EACH_BYTE << 7);
      if (zeros != 0) {
        return Math.min(end, at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE);
      }
    }
    while (at < end && text[at] != pattern[rest]) {
      at++;
    }
    return Math.min(end, at);
  }

  private boolean isLiteral(int place) {
    return place < pattern.length && pattern[place] != '%' && pattern[place] != '_';
  }

  private static int afterCharacter(byte[] text, int at, int end) {
    int next = at + 1;
    while (next < end && (text[next] & 0xc0) == 0x80) {
      next++;
    }
    return next;
  }
}
