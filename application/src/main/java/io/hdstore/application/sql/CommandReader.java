package io.hdstore.application.sql;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the session commands, which the engine never sees. */
final class CommandReader {
  private static final Set<String> WRITES =
      Set.of(
          "ALTER",
          "ANALYZE",
          "ATTACH",
          "CALL",
          "CHECKPOINT",
          "COMMENT",
          "COPY",
          "CREATE",
          "DELETE",
          "DETACH",
          "DROP",
          "EXPORT",
          "FORCE",
          "GRANT",
          "IMPORT",
          "INSERT",
          "INSTALL",
          "LOAD",
          "MERGE",
          "PRAGMA",
          "REVOKE",
          "TRUNCATE",
          "UPDATE",
          "USE",
          "VACUUM");

  private final String text;
  private final List<Token> tokens;
  private int position = 1;

  private CommandReader(String text) {
    List<String> statements = Lexer.split(text);
    if (statements.size() != 1) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "Send one statement at a time");
    }
    this.text = statements.getFirst();
    this.tokens = Lexer.tokens(this.text);
  }

  static Command read(String text) {
    Token first = new Lexer(text).next();
    if (first == null) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "The statement is empty");
    }
    String word = first.text().toUpperCase(Locale.ROOT);
    if (WRITES.contains(word)) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT,
          word + " is not supported: SQL only reads datasets. Add records with load or over HTTP");
    }
    return switch (word) {
      case "EXPLAIN" -> new CommandReader(text).explain();
      case "SET" -> new CommandReader(text).set();
      case "RESET" -> new CommandReader(text).reset();
      case "SHOW" -> new CommandReader(text).show();
      case "DISCARD" -> new CommandReader(text).discard();
      case "BEGIN", "COMMIT", "ROLLBACK", "SAVEPOINT", "RELEASE", "UNLISTEN" ->
          new CommandReader(text).acknowledge(word);
      case "DEALLOCATE" -> new CommandReader(text).deallocate();
      case "START" -> new CommandReader(text).acknowledge("START TRANSACTION");
      case "END" -> new CommandReader(text).acknowledge("COMMIT");
      case "ABORT" -> new CommandReader(text).acknowledge("ROLLBACK");
      default -> new Command.Select(text);
    };
  }

  private Command acknowledge(String tag) {
    return new Command.Acknowledge(tag);
  }

  private Command explain() {
    boolean analyze = accept("ANALYZE") || accept("ANALYSE") || accept("(", "ANALYZE", ")");
    String query = position < tokens.size() ? text.substring(tokens.get(position).start()) : "";
    if (accept("EXPLAIN") || !(read(query) instanceof Command.Select)) {
      throw new HdException(ErrorCode.UNSUPPORTED_STATEMENT, "Only a query can be explained");
    }
    return new Command.Explain(query, analyze);
  }

  private Command set() {
    if (accept("SESSION", "CHARACTERISTICS") || accept("TRANSACTION")) {
      return acknowledge("SET");
    }
    if (accept("LOCAL")) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT, "There are no transactions for SET LOCAL. Use SET");
    }
    accept("SESSION");
    String name = name();
    if (!accept("=")) {
      accept("TO");
    }
    if (position == tokens.size()) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "SET " + name + " needs a value");
    }
    if (accept("DEFAULT") || accept("LOCAL")) {
      return finished(new Command.Assign("SET", name, null));
    }
    String value =
        tokens.subList(position, tokens.size()).stream()
            .map(token -> token.is(",") ? ", " : token.value())
            .collect(Collectors.joining());
    return new Command.Assign("SET", name, value);
  }

  private Command reset() {
    return finished(
        accept("ALL") ? new Command.ResetAll("RESET") : new Command.Assign("RESET", name(), null));
  }

  private Command discard() {
    return accept("ALL") ? finished(new Command.ResetAll("DISCARD ALL")) : acknowledge("DISCARD");
  }

  /** The door that keeps the prepared statements acts on the tag. */
  private Command deallocate() {
    accept("PREPARE");
    return acknowledge(accept("ALL") ? "DEALLOCATE ALL" : "DEALLOCATE");
  }

  private Command show() {
    return finished(new Command.Show(accept("ALL", "TABLES") ? "tables" : name()));
  }

  private String name() {
    if (accept("TIME", "ZONE")) {
      return "TimeZone";
    }
    if (accept("TRANSACTION", "ISOLATION", "LEVEL")) {
      return "transaction_isolation";
    }
    if (accept("NAMES")) {
      return "client_encoding";
    }
    if (position == tokens.size()) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, text + " needs a name after it");
    }
    return tokens.get(position++).value();
  }

  private Command finished(Command command) {
    if (position < tokens.size()) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT,
          "syntax error at or near \"" + tokens.get(position).text() + "\"");
    }
    return command;
  }

  private boolean accept(String... words) {
    for (int i = 0; i < words.length; i++) {
      if (position + i >= tokens.size() || !tokens.get(position + i).is(words[i])) {
        return false;
      }
    }
    position += words.length;
    return true;
  }
}
