package io.hdstore.interchange.answer;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Collectors;

/** Text that is safe to show in a terminal, whoever wrote it. */
public final class TerminalText {
  private TerminalText() {}

  /** The text on one line, with escapes for whatever would move the cursor or reorder the line. */
  public static String escape(String text) {
    if (isPlainAscii(text)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      switch (next) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(isControl(next) ? "\\u" + HexFormat.of().toHexDigits(next) : next);
      }
    }
    return shown.toString();
  }

  /** Like {@link #escape}, but keeps the line ends. */
  public static String escapeLines(String text) {
    return Arrays.stream(text.split("\n", -1))
        .map(TerminalText::escape)
        .collect(Collectors.joining("\n"));
  }

  /** The cells that escaped text takes. */
  public static int width(String text) {
    return isPlainAscii(text) ? text.length() : text.codePoints().map(TerminalText::width).sum();
  }

  private static boolean isPlainAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  private static int width(int character) {
    if (character < 0x300) {
      return 1;
    }
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(character)
            || Character.isEmojiPresentation(character)
            || (character >= 0x3000 && character <= 0x33ff) // Kana and CJK punctuation.
            || (character >= 0xac00 && character <= 0xd7a3) // Hangul.
            || (character >= 0xff01 && character <= 0xff60); // Full-width forms.
    return wide ? 2 : 1;
  }

  private static boolean isControl(int character) {
    return Character.isISOControl(character)
        || (character >= 0x2028 && character <= 0x202e) // Line separators and direction overrides.
        || (character >= 0x2066 && character <= 0x2069); // Direction isolates.
  }
}
