package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.application.sql.Words;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a session's messages in order: simple queries, and the steps of extended ones. */
final class Conversation {
  private final SqlSession session;
  private final Startup.Login login;
  private final MessageReader messages;
  private final Replies replies;
  private final Named<Prepared> statements = Named.statements();
  private final Portals runner;
  private final Named<Portal> portals;
  private final Block block;
  private boolean skippingToSync;
  private @Nullable ZoneId reportedZone;

  Conversation(
      SqlSession session,
      Startup.Login login,
      MessageReader messages,
      Replies replies,
      RunningQuery running) {
    this.session = session;
    this.login = login;
    this.messages = messages;
    this.replies = replies;
    this.runner = new Portals(session, replies, running);
    this.portals = runner.named();
    this.block = new Block(portals);
  }

  /** Returns when the client says goodbye. */
  void run() throws IOException {
    try {
      ready();
      for (Message next = messages.next(); next.type() != 'X'; next = messages.next()) {
        if (next.type() == 'S') {
          skippingToSync = false;
          ready();
        } else if (!skippingToSync) {
          answer(next);
        }
      }
    } finally {
      portals.forEach(Portal::cancel);
      portals.clear();
    }
  }

  private void answer(Message message) throws IOException {
    boolean standsAlone = message.type() == 'Q' || message.type() == 'F';
    try {
      switch (message.type()) {
        case 'Q' -> query(message);
        case 'P' -> parse(message);
        case 'B' -> bind(message);
        case 'D' -> describe(message);
        case 'E' -> execute(message);
        case 'C' -> close(message);
        case 'H' -> replies.send();
        case 'F' -> throw new WireError(WireError.NOT_SUPPORTED, "Call functions with SELECT");
        default -> {} // The protocol says to ignore the messages of a COPY when none is running.
      }
      replies.sendIfFull();
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      skippingToSync = !standsAlone;
      replies.error(WireError.of(failure));
    }
    if (standsAlone) {
      ready();
    }
  }

  private void ready() throws IOException {
    block.sync();
    ZoneId zone = session.timeZone();
    if (!zone.equals(reportedZone)) {
      reportedZone = zone;
      replies.parameterStatus("TimeZone", zoneName(zone));
    }
    replies.readyForQuery(block.isOpen());
  }

  private void query(Message message) throws IOException {
    String script = message.string();
    message.end();
    statements.remove("");
    List<String> texts = session.split(script);
    if (texts.isEmpty()) {
      replies.signal(Replies.EMPTY_QUERY);
    }
    for (String text : texts) {
      Prepared statement = new Prepared(session, text, new int[0]);
      Portal portal = runner.bind(statement, List.of(), runner.formatsFor(statement));
      portals.put("", portal, 0);
      portal.open();
      List<ResultColumn> columns = runner.describe(portal);
      if (!columns.isEmpty()) {
        replies.rowDescription(columns, portal.formats());
      }
      runPortal(portal, 0, texts.size() > 1);
    }
    portals.remove("");
  }

  private void parse(Message message) {
    String name = message.string();
    String script = message.string();
    int[] oids = new int[message.count()];
    Arrays.setAll(oids, _ -> message.int32());
    message.end();
    if (name.isEmpty()) {
      statements.remove(name);
    }
    List<String> texts = session.split(script);
    if (texts.size() > 1) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT,
          "A prepared statement is one statement, and this text has " + texts.size());
    }
    String text = texts.isEmpty() ? "" : texts.getFirst();
    statements.put(name, new Prepared(session, text, oids), message.size());
    replies.signal(Replies.PARSE_COMPLETE);
  }

  private void bind(Message message) {
    String name = message.string();
    Prepared statement = statements.get(message.string());
    List<Parameter> parameters = Parameters.read(message, statement);
    Formats formats = Formats.read(message);
    message.end();
    portals.put(name, runner.bind(statement, parameters, formats), message.size());
    replies.signal(Replies.BIND_COMPLETE);
  }

  private void describe(Message message) throws IOException {
    boolean ofStatement = namesStatement(message);
    String name = message.string();
    message.end();
    if (ofStatement) {
      Prepared statement = statements.get(name);
      List<ResultColumn> fetched = runner.fetchedColumns(statement);
      List<ResultColumn> columns = fetched == null ? statement.describe() : fetched;
      statement.promise(columns);
      replies.parameterDescription(statement.parameterOids());
      replies.rowDescription(columns, Formats.TEXT);
      return;
    }
    Portal portal = portals.get(name);
    Message following = messages.peek();
    if (following != null && following.type() == 'E' && following.beginsWith(name)) {
      // It is about to run anyway, and its result describes it without planning it twice.
      portal.open();
    }
    replies.rowDescription(runner.describe(portal), portal.formats());
  }

  private void execute(Message message) throws IOException {
    String name = message.string();
    int rowLimit = message.int32();
    message.end();
    runPortal(portals.get(name), rowLimit, false);
  }

  private void close(Message message) {
    Named<?> owner = namesStatement(message) ? statements : portals;
    String name = message.string();
    message.end();
    owner.remove(name);
    replies.signal(Replies.CLOSE_COMPLETE);
  }

  /** Runs a portal, and follows the commands that change what this door keeps for the session. */
  private void runPortal(Portal portal, int rowLimit, boolean inScript) throws IOException {
    runner.execute(portal, rowLimit, block.isOpen() || inScript);
    block.follow(portal.command(), portal.text());
    switch (portal.command()) {
      case "DEALLOCATE ALL" -> statements.clear();
      case "DEALLOCATE" -> statements.remove(Words.lastName(portal.text()));
      case "DISCARD ALL" -> {
        portals.clear();
        statements.clear();
        login.applySettings(session);
      }
      case "RESET" -> {
        if (Words.holds(portal.text(), "ALL")) {
          login.applySettings(session);
        }
      }
      default -> {}
    }
  }

  private static boolean namesStatement(Message message) {
    char kind = message.character();
    if (kind != 'S' && kind != 'P') {
      throw WireError.protocol("Message '" + message.type() + "' names no statement or portal");
    }
    return kind == 'S';
  }

  /** PostgreSQL counts a bare offset westward, as POSIX does. */
  private static String zoneName(ZoneId zone) {
    if (!(zone instanceof ZoneOffset offset)) {
      return zone.getId();
    }
    int seconds = offset.getTotalSeconds();
    return seconds == 0 ? "UTC" : "<" + offset + ">" + ZoneOffset.ofTotalSeconds(-seconds);
  }
}
