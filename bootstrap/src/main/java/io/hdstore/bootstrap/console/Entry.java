package io.hdstore.bootstrap.console;

import io.hdstore.application.sql.Lexer;
import io.hdstore.application.sql.Token;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultParser;

/**
 * A command, which ends with its line, or a statement, which ends with a semicolon.
 *
 * @param start its place in the text that it came from
 */
public record Entry(Kind kind, String text, int start) {
  private static final Pattern LINE = Pattern.compile("[^\r\n]*");
  private static final Pattern DESCRIBED_QUERY =
      Pattern.compile("describe\\s+(?i:\\(|(select|with|from|values)\\b)");

  public enum Kind {
    COMMAND,
    STATEMENT,
    /** A statement that reaches the end of the text. */
    UNFINISHED
  }

  /**
   * @param commands the words that begin a command
   */
  public static List<Entry> split(String text, Set<String> commands) {
    List<Entry> entries = new ArrayList<>();
    int position = 0;
    try {
      for (Token first; (first = new Lexer(text, position).next()) != null; ) {
        position = first.start();
        if (first.is(";")) {
          position++;
        } else {
          Entry entry = isCommand(first, commands) ? command(first) : statement(first);
          entries.add(entry);
          position += entry.text.length();
        }
      }
    } catch (HdException openComment) {
      String rest = text.substring(position).stripLeading();
      entries.add(new Entry(Kind.UNFINISHED, rest, text.length() - rest.length()));
    }
    return entries;
  }

  /** A command's words, with quotes and backslashes read as a shell does. */
  public List<String> words() {
    String line = text.replaceFirst("(?<![\\s;])[\\s;]+$", "");
    try {
      return new DefaultParser()
          .eofOnUnclosedQuote(true)
          .parse(line, line.length(), Parser.ParseContext.ACCEPT_LINE)
          .words();
    } catch (EOFError e) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "A quote in the command is never closed", e);
    }
  }

  private static boolean isCommand(Token first, Set<String> commands) {
    return commands.contains(first.text()) && !at(first, DESCRIBED_QUERY).lookingAt();
  }

  private static Entry command(Token first) {
    Matcher line = at(first, LINE);
    return new Entry(Kind.COMMAND, line.lookingAt() ? line.group() : "", first.start());
  }

  private static Entry statement(Token first) {
    Lexer lexer = new Lexer(first.source(), first.start());
    int end = first.end();
    Token token = lexer.next();
    for (; token != null && !token.is(";"); token = lexer.next()) {
      end = token.end();
    }
    return new Entry(
        token == null ? Kind.UNFINISHED : Kind.STATEMENT,
        first.source().substring(first.start(), end),
        first.start());
  }

  private static Matcher at(Token token, Pattern pattern) {
    return pattern.matcher(token.source()).region(token.start(), token.source().length());
  }
}
