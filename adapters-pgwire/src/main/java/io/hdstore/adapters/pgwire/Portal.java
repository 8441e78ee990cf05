package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement with its parameters, and how far its rows have been sent. */
final class Portal {
  private final Prepared statement;
  private final List<Parameter> parameters;
  private final Formats formats;
  private final QueryLifecycle lifecycle = new QueryLifecycle();
  private @Nullable List<ResultColumn> promised;
  private @Nullable List<ResultColumn> columns;
  private @Nullable Result result;
  private @Nullable DataRows unsent;
  private @Nullable RuntimeException failure;
  private ZoneId zone = ZoneOffset.UTC;
  private String command = "";

  Portal(Prepared statement, List<Parameter> parameters, Formats formats) {
    this.statement = statement;
    this.parameters = parameters;
    this.formats = formats;
    this.promised = statement.promised();
  }

  String text() {
    return statement.text();
  }

  Formats formats() {
    return formats;
  }

  /** The result's command, or an empty string before the portal has run. */
  String command() {
    return command;
  }

  /** Starts the statement, unless it has been started. */
  void open(RunningQuery running, Replies replies) {
    if (failure != null) {
      throw failure;
    }
    if (columns != null || text().isEmpty()) {
      return;
    }
    running.begin(lifecycle);
    try {
      Result opened = statement.execute(parameters, lifecycle);
      result = opened;
      columns = opened.columns();
      command = opened.command();
      zone = statement.timeZone();
      opened.notices().forEach(replies::notice);
    } catch (RuntimeException cause) {
      throw failed(cause, running);
    }
  }

  /** The columns, to be told to the client. */
  List<ResultColumn> describe() {
    List<ResultColumn> described = columns;
    if (described == null) {
      List<@Nullable SqlType> types = new ArrayList<>();
      parameters.forEach(parameter -> types.add(parameter.type()));
      described = statement.describe(types).columns();
    }
    formats.checkCovers(described.size(), "columns");
    statement.promise(described);
    promised = described;
    return described;
  }

  /** Sends the rows up to a limit, or all of them if it is not positive. */
  void execute(int rowLimit, RunningQuery running, Replies replies) throws IOException {
    if (text().isEmpty()) {
      replies.signal(Replies.EMPTY_QUERY);
      return;
    }
    open(running, replies);
    running.begin(lifecycle);
    try {
      long limit = rowLimit > 0 ? rowLimit : Long.MAX_VALUE;
      long sent = sendRows(limit, replies);
      if (sent == limit) {
        replies.signal(Replies.PORTAL_SUSPENDED);
      } else {
        replies.commandComplete(command.equals("SELECT") ? "SELECT " + sent : command);
      }
      running.end();
    } catch (RuntimeException cause) {
      throw failed(cause, running);
    } catch (OutOfMemoryError | StackOverflowError cause) {
      throw failed(WireError.of(cause), running);
    }
  }

  void cancel() {
    if (result != null) {
      lifecycle.cancel();
    }
  }

  void close() {
    Result open = result;
    result = null;
    unsent = null;
    if (open != null) {
      open.close();
    }
  }

  private long sendRows(long limit, Replies replies) throws IOException {
    List<SqlType> types = DataRows.wireTypes(Objects.requireNonNull(columns), promised);
    formats.checkCovers(types.size(), "columns");
    long sent = 0;
    while (sent < limit && result != null) {
      if (unsent != null && unsent.hasMore()) {
        sent += unsent.send(limit - sent, replies);
      } else {
        Rows rows = result.next();
        if (rows == null) {
          close();
        } else {
          unsent = new DataRows(rows, types, formats, zone);
        }
      }
    }
    return sent;
  }

  /** A portal that has failed fails again, because going on would look like a complete result. */
  private RuntimeException failed(RuntimeException cause, RunningQuery running) {
    running.end();
    failure = cause;
    close();
    return cause;
  }
}
