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
  private final Words words;

  private CommandReader(String text) {
    List<String> statements = Lexer.split(text);
    if (statements.size() != 1) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "Send one statement at a time");
    }
    this.text = statements.getFirst();
    this.words = new Words(this.text);
    words.next();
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
      case "UNLISTEN" -> new CommandReader(text).acknowledge(word);
      case "DEALLOCATE" -> new CommandReader(text).deallocate();
      case "BEGIN" -> new CommandReader(text).begin(word);
      case "START" -> new CommandReader(text).begin("START TRANSACTION");
      case "COMMIT", "END" -> new CommandReader(text).end(true);
      case "ROLLBACK", "ABORT" -> new CommandReader(text).end(false);
      case "SAVEPOINT" -> new Command.Savepoint(new CommandReader(text).savepoint());
      case "RELEASE" -> new Command.Release(new CommandReader(text).savepoint());
      case "LISTEN", "NOTIFY", "PREPARE", "EXECUTE", "LOCK", "DO" ->
          throw new HdException(ErrorCode.UNSUPPORTED_STATEMENT, word + " is not supported");
      default -> new Command.Select(text);
    };
  }

  private Command acknowledge(String tag) {
    return new Command.Acknowledge(tag);
  }

  private Command begin(String tag) {
    return new Command.Begin(tag);
  }

  private Command end(boolean commit) {
    if (!accept("WORK")) {
      accept("TRANSACTION");
    }
    if (!commit && accept("TO")) {
      return new Command.RollbackTo(savepoint());
    }
    return finished(
        new Command.End(commit, !accept("AND", "NO", "CHAIN") && accept("AND", "CHAIN")));
  }

  private String savepoint() {
    if (words.peek(1) != null) {
      words.expect("SAVEPOINT");
    }
    return words.finished(words.name());
  }

  private Command explain() {
    boolean analyze = accept("ANALYZE") || accept("ANALYSE") || accept("(", "ANALYZE", ")");
    String query = words.rest();
    if (accept("EXPLAIN") || !(read(query) instanceof Command.Select)) {
      throw new HdException(ErrorCode.UNSUPPORTED_STATEMENT, "Only a query can be explained");
    }
    return new Command.Explain(query, analyze);
  }

  private Command set() {
    if (accept("SESSION", "CHARACTERISTICS")
        || accept("TRANSACTION")
        || accept("CONSTRAINTS")
        || accept("ROLE", "NONE")
        || accept("SESSION", "AUTHORIZATION", "DEFAULT")) {
      return acknowledge("SET");
    }
    boolean local = !accept("SESSION") && accept("LOCAL");
    String name = name();
    if (!accept("=")) {
      accept("TO");
    }
    if (words.peek() == null) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "SET " + name + " needs a value");
    }
    if (accept("DEFAULT") || accept("LOCAL")) {
      return finished(new Command.Assign("SET", name, null, local));
    }
    String value =
        Lexer.tokens(words.rest()).stream()
            .map(token -> token.is(",") ? ", " : token.value())
            .collect(Collectors.joining());
    return new Command.Assign("SET", name, value, local);
  }

  private Command reset() {
    if (accept("ROLE") || accept("SESSION", "AUTHORIZATION")) {
      return finished(acknowledge("RESET"));
    }
    return finished(
        accept("ALL")
            ? new Command.ResetAll("RESET")
            : new Command.Assign("RESET", name(), null, false));
  }

  private Command discard() {
    return accept("ALL") ? finished(new Command.ResetAll("DISCARD ALL")) : acknowledge("DISCARD");
  }

  /** The door that keeps the prepared statements acts on the tag. */
  private Command deallocate() {
    accept("PREPARE");
    if (accept("ALL")) {
      return finished(acknowledge("DEALLOCATE ALL"));
    }
    words.name();
    return finished(acknowledge("DEALLOCATE"));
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
    if (accept("SCHEMA")) {
      return "search_path";
    }
    if (accept("NAMES")) {
      return "client_encoding";
    }
    if (words.peek() == null) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, text + " needs a name after it");
    }
    return words.next().value();
  }

  private Command finished(Command command) {
    return words.finished(command);
  }

  private boolean accept(String... expected) {
    return words.accept(expected);
  }
}
