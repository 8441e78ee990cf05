package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where words, literals and comments begin and end. It knows no grammar. */
public final class Lexer {
  private final String text;
  private int position;

  public Lexer(String text) {
    this(text, 0);
  }

  public Lexer(String text, int start) {
    this.text = text;
    this.position = start;
  }

  /** The next token, after any space and comments, or null at the end. */
  public @Nullable Token next() {
    skipSpaceAndComments();
    if (position >= text.length()) {
      return null;
    }
    int start = position;
    Token.Type type = read(text.charAt(position));
    return new Token(type, text, start, position);
  }

  static List<Token> tokens(String text) {
    List<Token> tokens = new ArrayList<>();
    Lexer lexer = new Lexer(text);
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      tokens.add(token);
    }
    return tokens;
  }

  /** The statements of a script, each from its first token to its last. */
  static List<String> split(String script) {
    List<String> statements = new ArrayList<>();
    Lexer lexer = new Lexer(script);
    for (Token first = lexer.next(); first != null; first = lexer.next()) {
      int end = -1;
      for (Token token = first; token != null && !token.is(";"); token = lexer.next()) {
        end = token.end();
      }
      if (end >= 0) {
        statements.add(script.substring(first.start(), end));
      }
    }
    return statements;
  }

  private Token.Type read(char first) {
    if (first == '\'' || first == '"') {
      return !readQuoted(first, false)
          ? Token.Type.OTHER_STRING
          : first == '"' ? Token.Type.QUOTED_NAME : Token.Type.STRING;
    }
    if ((first == 'e' || first == 'E') && at(position + 1) == '\'') {
      position++;
      readQuoted('\'', true);
      return Token.Type.OTHER_STRING;
    }
    if (isDigit(first)) {
      while (isWordPart(at(position)) || at(position) == '.') {
        position++;
      }
      return Token.Type.NUMBER;
    }
    if (first == '$' && readDollarQuoted()) {
      return Token.Type.OTHER_STRING;
    }
    if (first == '$' || isWordPart(first)) {
      while (isWordPart(at(position)) || at(position) == '$') {
        position++;
      }
      return Token.Type.WORD;
    }
    position++;
    return Token.Type.SYMBOL;
  }

  /** Returns whether the closing quote was there. */
  private boolean readQuoted(char quote, boolean backslashEscapes) {
    for (position++; position < text.length(); position++) {
      char next = text.charAt(position);
      if (next == '\\' && backslashEscapes) {
        position++;
      } else if (next == quote && at(++position) != quote) {
        return true;
      }
    }
    position = text.length();
    return false;
  }

  private boolean readDollarQuoted() {
    int tagEnd = position + 1;
    while (isWordPart(at(tagEnd))) {
      tagEnd++;
    }
    if (at(tagEnd) != '$' || isDigit(at(position + 1))) {
      return false;
    }
    String tag = text.substring(position, tagEnd + 1);
    int closing = text.indexOf(tag, tagEnd + 1);
    position = closing < 0 ? text.length() : closing + tag.length();
    return true;
  }

  private void skipSpaceAndComments() {
    while (position < text.length()) {
      char next = text.charAt(position);
      if (next == ' ' || (next >= '\t' && next <= '\r')) {
        position++;
      } else if (next == '-' && at(position + 1) == '-') {
        while (position < text.length() && at(position) != '\n' && at(position) != '\r') {
          position++;
        }
      } else if (next == '/' && at(position + 1) == '*') {
        skipBlockComment();
      } else {
        return;
      }
    }
  }

  private void skipBlockComment() {
    int depth = 0;
    do {
      if (position >= text.length()) {
        throw new HdException(ErrorCode.INVALID_STATEMENT, "A /* comment is never closed");
      }
      int change = text.startsWith("/*", position) ? 1 : text.startsWith("*/", position) ? -1 : 0;
      depth += change;
      position += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private char at(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isWordPart(char c) {
    return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c > 127;
  }
}
