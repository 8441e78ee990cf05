package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.ArrayList;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.application.sql.Lexer;
import java.util.List;
import io.hdstore.application.sql.Token;

/**
 * A statement's text, apart from its plain literals.
 *
 * @param key the text with each of those literals replaced by a mark of its kind
 */
record Shape(String key, List<Token> literals) {
  private static final int MAX_NESTING = 100;

  static Shape of(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "The statement holds a NUL character");
    }
    StringBuilder key = new StringBuilder(text.length());
    List<Token> literals = new ArrayList<>();
    Lexer lexer = new Lexer(text);
    int copied = 0;
    int depth = 0;
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      String kind = kind(token);
      if (!kind.isEmpty()) {
        key.append(text, copied, token.start()).append('\0').append(kind.charAt(0));
        copied = token.end();
        literals.add(token);
      }
      depth += nesting(token);
      if (depth > MAX_NESTING) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement is nested too deeply: the limit is " + MAX_NESTING + " levels of brackets");
      }
    }
    return new Shape(key.append(text, copied, text.length()).toString(), literals);
  }

  /** The kind that the parser gives the token, if it is a plain literal, and otherwise empty. */
  static String kind(Token token) {
    if (token.type() != Token.Type.NUMBER) {
      return token.type() == Token.Type.STRING ? "STRING" : "";
    }
    int points = 0;
    for (int i = token.start(); i < token.end(); i++) {
      char next = token.source().charAt(i);
      if (next == '.' ? ++points > 1 || i + 1 == token.end() : next < '0' || next > '9') {
        return "";
      }
    }
    return points == 0 ? "INTEGER" : "NUMERIC";
  }

  private static int nesting(Token token) {
    if (token.type() != Token.Type.SYMBOL) {
      return 0;
    }
    return switch (token.source().charAt(token.start())) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }
}
