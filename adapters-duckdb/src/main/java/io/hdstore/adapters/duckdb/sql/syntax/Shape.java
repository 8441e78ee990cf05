package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.application.sql.Lexer;
import io.hdstore.application.sql.Token;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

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
    CaseOperands repeats = new CaseOperands();
    for (Token token = lexer.next(); token != null; token = lexer.next()) {
      String kind = kind(token);
      if (!kind.isEmpty()) {
        key.append(text, copied, token.start()).append('\0').append(kind.charAt(0));
        copied = token.end();
        literals.add(token);
      }
      depth += nesting(token);
      repeats.pass(token);
      if (depth > MAX_NESTING) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement is nested too deeply: the limit is "
                + MAX_NESTING
                + " levels of brackets");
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

  /**
   * The parser copies the operand of {@code CASE x WHEN} for each WHEN, in native code that nothing
   * can stop. So a short statement could have an enormous tree, and we count the copies first.
   */
  private static final class CaseOperands {
    private static final int MAX_COPIED_TOKENS = 200_000;

    /** For each open CASE: the tokens before its operand, and then the operand's size. */
    private final Deque<long[]> open = new ArrayDeque<>();

    private long tokens;
    private long copied;

    void pass(Token token) {
      tokens++;
      long[] current = open.peek();
      if (token.is("CASE")) {
        open.push(new long[] {tokens + copied + 1, -1});
      } else if (token.is("END")) {
        open.poll();
      } else if (current != null && token.is("WHEN")) {
        copied += Math.max(0, current[1]);
        current[1] = current[1] < 0 ? tokens + copied - current[0] : current[1];
      }
      if (copied > MAX_COPIED_TOKENS) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The statement is too large once each CASE's operand is repeated for every WHEN");
      }
    }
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
