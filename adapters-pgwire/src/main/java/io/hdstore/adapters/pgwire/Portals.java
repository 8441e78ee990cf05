package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.application.sql.Words;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's portals. A cursor is one too, so the commands that work on cursors run here. */
final class Portals {
  private final SqlSession session;
  private final Replies replies;
  private final RunningQuery running;
  private final Named<Portal> open = Named.portals();

  Portals(SqlSession session, Replies replies, RunningQuery running) {
    this.session = session;
    this.replies = replies;
    this.running = running;
  }

  Named<Portal> named() {
    return open;
  }

  Portal bind(Prepared statement, List<Parameter> parameters, Formats formats) {
    return new Portal(statement, parameters, formats, running, replies);
  }

  /** The columns that a statement's cursor gives, or null unless it is a {@code FETCH}. */
  @Nullable List<ResultColumn> fetchedColumns(Prepared statement) {
    return statement.command() instanceof DoorCommand.Fetch fetch && fetch.wantsRows()
        ? open.get(fetch.cursor()).describe()
        : null;
  }

  List<ResultColumn> describe(Portal portal) {
    List<ResultColumn> fetched = fetchedColumns(portal.statement());
    return fetched == null ? portal.describe() : portal.promise(fetched);
  }

  /** A simple query cannot name formats, so a {@code FETCH} in one has those of its cursor. */
  Formats formatsFor(Prepared statement) {
    return statement.command() instanceof DoorCommand.Fetch fetch
        ? open.get(fetch.cursor()).formats()
        : Formats.TEXT;
  }

  /**
   * @param inBlock whether a later statement will be part of the same transaction
   */
  void execute(Portal portal, int rowLimit, boolean inBlock) throws IOException {
    long limit = rowLimit > 0 ? rowLimit : Long.MAX_VALUE;
    switch (portal.statement().command()) {
      case null -> portal.execute(limit);
      case DoorCommand.Declare declare -> declare(declare, portal, inBlock);
      case DoorCommand.Fetch fetch -> fetch(fetch, portal, limit);
      case DoorCommand.Close close -> close(close.cursor());
      case DoorCommand.Copy copy -> copy(copy, portal);
    }
  }

  private void declare(DoorCommand.Declare declare, Portal command, boolean inBlock) {
    if (!inBlock && !declare.held()) {
      throw new WireError(
          WireError.NO_TRANSACTION,
          "A cursor needs a transaction. Send BEGIN first, or declare it WITH HOLD");
    }
    if (declare.cursor().isEmpty()) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "A cursor's name cannot be empty");
    }
    Portal cursor =
        started(declare.query(), command, declare.binary() ? Formats.BINARY : Formats.TEXT);
    // In PostgreSQL a cursor is gone once its query has failed, and drivers use its name again.
    open.removeIf(portal -> portal.hasFailed() && portal.isHeld());
    try {
      open.put(declare.cursor(), cursor, command.size());
    } catch (WireError refused) {
      cursor.close();
      throw refused;
    }
    if (declare.held()) {
      cursor.hold();
    }
    replies.commandComplete("DECLARE CURSOR");
  }

  private void fetch(DoorCommand.Fetch fetch, Portal command, long limit) throws IOException {
    Portal cursor = open.get(fetch.cursor());
    if (cursor.statement().command() != null || cursor.describe().isEmpty()) {
      throw new WireError(WireError.UNKNOWN_PORTAL, "\"" + fetch.cursor() + "\" is no cursor");
    }
    long steps =
        fetch.direction() == DoorCommand.Direction.ABSOLUTE
            ? fetch.count() - cursor.position()
            : fetch.count();
    if (command.position() == 0 && goesBack(fetch, steps, cursor)) {
      throw CursorSyntax.onlyForward();
    }
    long wanted =
        (fetch.direction() == DoorCommand.Direction.FORWARD ? fetch.count() : Math.min(steps, 1))
            - command.position();
    if (wanted > 0 && fetch.direction() != DoorCommand.Direction.FORWARD) {
      cursor.read(steps - 1, _ -> {});
    }
    long count =
        fetch.wantsRows()
            ? cursor.sendRows(Math.min(wanted, limit), command)
            : steps == 0 && cursor.isOnRow() ? 1 : cursor.read(wanted, _ -> {});
    command.advance(count);
    if (fetch.wantsRows() && count == limit && count < wanted) {
      replies.signal(Replies.PORTAL_SUSPENDED);
    } else {
      replies.commandComplete((fetch.wantsRows() ? "FETCH " : "MOVE ") + count);
    }
  }

  /** To give a row again is to go back too. */
  private static boolean goesBack(DoorCommand.Fetch fetch, long steps, Portal cursor) {
    if (steps != 0 || cursor.position() == 0) {
      return steps < 0;
    }
    return cursor.isOnRow()
        ? fetch.wantsRows()
        : fetch.direction() == DoorCommand.Direction.ABSOLUTE;
  }

  private void close(@Nullable String cursor) {
    if (cursor == null) {
      open.clear();
    } else {
      open.get(cursor);
      open.remove(cursor);
    }
    replies.commandComplete(cursor == null ? "CLOSE CURSOR ALL" : "CLOSE CURSOR");
  }

  private void copy(DoorCommand.Copy copy, Portal command) throws IOException {
    Portal source = started(copy.query(), command, Formats.TEXT);
    try {
      CopyOut out = new CopyOut(copy.format(), source.describe(), session.timeZone(), replies);
      out.start();
      long count = source.read(Long.MAX_VALUE, out::send);
      out.finish();
      replies.commandComplete("COPY " + count);
    } finally {
      source.close();
    }
  }

  /** Starts the query inside a command, with that command's parameters. */
  private Portal started(String query, Portal command, Formats formats) {
    Prepared statement = new Prepared(session, query, new int[0]);
    Portal portal = bind(statement, command.parameters(), formats);
    if (!new Words(query).accept("SELECT") && portal.describe().isEmpty()) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT, "Only a query can give the rows of a cursor or a COPY");
    }
    portal.open();
    running.end();
    return portal;
  }
}
