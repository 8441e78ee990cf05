package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Lists as text, which is the form in which every format hands them to a load. */
public final class ListText {
  private static final String FORM = "write an array as [1, 2] or [\"a\", \"b\"]";

  private final String text;
  private final boolean json;
  private final int end;
  private int at = 1;

  private ListText(String text) {
    this.text = text;
    this.json = text.startsWith("[");
    this.end = text.length() - 1;
  }

  /**
   * One list as a JSON array.
   *
   * @throws Refusal if its elements are not numbers, times or text
   */
  public static byte[] join(SourceColumn elements) {
    Cells cells = new Cells(elements);
    boolean quoted =
        !(elements.notation() instanceof Notation.Typed)
            && elements.notation() != Notation.Text.LITERAL;
    StringJoiner list = new StringJoiner(",", "[", "]");
    for (int row = 0; row < elements.values().size(); row++) {
      if (elements.values().isNull(row)) {
        list.add("null");
      } else if (cells.statedType() == ValueType.BYTES || !cells.isUtf8(row)) {
        throw new Refusal(
            null, "no field can hold the lists of bytes in " + Refusal.quote(elements.name()));
      } else {
        list.add(quoted ? quote(cells.text(row)) : cells.text(row));
      }
    }
    return Value.of(list.toString()).bytes();
  }

  /** The elements of a list as JSON, Python or PostgreSQL writes it. */
  static Column split(String padded, int maxLength) {
    String text = padded.strip();
    if (!(text.startsWith("[") && text.endsWith("]"))
        && !(text.startsWith("{") && text.endsWith("}"))) {
      throw new Misfit(FORM);
    }
    ListText list = new ListText(text);
    ColumnBuilder elements = new ColumnBuilder(Kind.BYTES, 8);
    while (list.skipBlanks()) {
      if (elements.size() > 0 && (text.charAt(list.at++) != ',' || !list.skipBlanks())) {
        throw new Misfit(FORM);
      }
      if (elements.size() == maxLength) {
        throw new Misfit("it has more than " + maxLength + " elements");
      }
      elements.add(Value.of(list.element()));
    }
    return elements.build();
  }

  private static String quote(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (next < ' ') {
        quoted.append("\\u%04x".formatted((int) next));
      } else {
        quoted.append(next == '"' || next == '\\' ? "\\" : "").append(next);
      }
    }
    return quoted.append('"').toString();
  }

  /** Returns whether anything is left before the closing bracket. */
  private boolean skipBlanks() {
    while (at < end && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    return at < end;
  }

  private String element() {
    char first = text.charAt(at);
    if (first == '"' || (first == '\'' && json)) {
      return quoted(first);
    }
    int start = at;
    while (at < end && ",[]{}\"".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String bare = text.substring(start, at).strip();
    if (bare.equalsIgnoreCase("null") || (json && bare.equals("None"))) {
      throw new Misfit("an element cannot be null");
    }
    if (bare.isEmpty()) {
      throw new Misfit(FORM);
    }
    return bare;
  }

  private String quoted(char mark) {
    StringBuilder element = new StringBuilder();
    for (at++; at < end && text.charAt(at) != mark; at++) {
      element.append(text.charAt(at) == '\\' ? escaped() : text.charAt(at));
    }
    if (at++ >= end
        || element.codePoints().anyMatch(it -> Character.getType(it) == Character.SURROGATE)) {
      throw new Misfit(FORM);
    }
    return element.toString();
  }

  private char escaped() {
    char letter = text.charAt(++at);
    int known = "bfnrt\"'\\/".indexOf(letter);
    if (!json || known >= 0) {
      return json ? "\b\f\n\r\t\"'\\/".charAt(known) : letter;
    }
    if (letter != 'u'
        || at + 4 >= end
        || !text.substring(at + 1, at + 5).chars().allMatch(HexFormat::isHexDigit)) {
      throw new Misfit(FORM);
    }
    at += 4;
    return (char) HexFormat.fromHexDigits(text, at - 3, at + 1);
  }
}
