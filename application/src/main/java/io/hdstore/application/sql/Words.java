package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tokens of one command, read from the first to the last. */
public final class Words {
  private final String text;
  private final Lexer lexer;
  private final List<Token> ahead = new ArrayList<>();

  public Words(String text) {
    this.text = text;
    this.lexer = new Lexer(text);
  }

  /** Whether the command has this keyword anywhere. */
  public static boolean holds(String command, String keyword) {
    return Lexer.tokens(command).stream().anyMatch(token -> token.is(keyword));
  }

  /** The name with which the command ends. */
  public static String lastName(String command) {
    return new Words(Lexer.tokens(command).getLast().text()).name();
  }

  /** Takes these keywords or symbols, if they all come next. */
  public boolean accept(String... words) {
    for (int i = 0; i < words.length; i++) {
      Token token = peek(i);
      if (token == null || !token.is(words[i])) {
        return false;
      }
    }
    ahead.subList(0, words.length).clear();
    return true;
  }

  public void expect(String word) {
    if (!accept(word)) {
      throw unexpected();
    }
  }

  public @Nullable Token peek() {
    return peek(0);
  }

  /** The token so many places after the next, or null. */
  public @Nullable Token peek(int distance) {
    while (ahead.size() <= distance) {
      Token token = lexer.next();
      if (token == null) {
        return null;
      }
      ahead.add(token);
    }
    return ahead.get(distance);
  }

  public Token next() {
    if (peek() == null) {
      throw unexpected();
    }
    return ahead.removeFirst();
  }

  /** The next name, in lower case unless it is quoted. */
  public String name() {
    Token token = peek();
    if (token == null
        || (token.type() != Token.Type.WORD && token.type() != Token.Type.QUOTED_NAME)) {
      throw unexpected();
    }
    return next().type() == Token.Type.WORD ? token.text().toLowerCase(Locale.ROOT) : token.value();
  }

  /** The text from the next token on. */
  public String rest() {
    Token token = peek();
    return token == null ? "" : text.substring(token.start());
  }

  /** Returns the command, if no token is left over. */
  public <T> T finished(T command) {
    if (peek() != null) {
      throw unexpected();
    }
    return command;
  }

  public HdException unexpected() {
    Token token = peek();
    return new HdException(
        ErrorCode.INVALID_STATEMENT,
        token == null
            ? "syntax error at end of input"
            : "syntax error at or near \"" + token.text() + "\"");
  }
}
