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
  private final RunningQuery running;
  private final Replies replies;
  private final QueryLifecycle lifecycle = new QueryLifecycle();
  private @Nullable List<ResultColumn> promised;
  private @Nullable List<ResultColumn> columns;
  private @Nullable Result result;
  private @Nullable Rows unsent;
  private int nextUnsent;
  private long position;
  private boolean held;
  private @Nullable RuntimeException failure;
  private ZoneId zone = ZoneOffset.UTC;
  private String command = "";

  /** Takes rows as they are read. */
  interface Sink {
    void accept(Rows rows) throws IOException;
  }

  Portal(
      Prepared statement,
      List<Parameter> parameters,
      Formats formats,
      RunningQuery running,
      Replies replies) {
    this.statement = statement;
    this.parameters = parameters;
    this.formats = formats;
    this.running = running;
    this.replies = replies;
    this.promised = statement.promised();
  }

  String text() {
    return statement.text();
  }

  Prepared statement() {
    return statement;
  }

  List<Parameter> parameters() {
    return parameters;
  }

  /** About how many bytes it holds. */
  int size() {
    return text().length()
        + parameters.stream().mapToInt(each -> String.valueOf(each.text()).length()).sum();
  }

  /** Lets it outlive its transaction. */
  void hold() {
    held = true;
  }

  boolean hasFailed() {
    return failure != null;
  }

  boolean isHeld() {
    return held;
  }

  /** How many rows have gone through it. */
  long position() {
    return position;
  }

  void advance(long rows) {
    position += rows;
  }

  /** Whether it stands neither before the first row nor after the last. */
  boolean isOnRow() {
    return position > 0 && result != null;
  }

  Formats formats() {
    return formats;
  }

  /** The result's command, or an empty string before the portal has run. */
  String command() {
    return command;
  }

  /** Starts the statement, unless it has been started. */
  void open() {
    if (failure != null) {
      throw failure;
    }
    if (columns != null || text().isEmpty() || statement.command() != null) {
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
      throw failed(cause);
    }
  }

  /** The columns, to be told to the client. */
  List<ResultColumn> describe() {
    List<ResultColumn> described = columns;
    if (described == null && statement.command() != null) {
      described = List.of();
    } else if (described == null) {
      List<@Nullable SqlType> types = new ArrayList<>();
      parameters.forEach(parameter -> types.add(parameter.type()));
      described = statement.describe(types).columns();
    }
    return promise(described);
  }

  /** Notes the columns that the client is told, and returns them. */
  List<ResultColumn> promise(List<ResultColumn> described) {
    formats.checkCovers(described.size(), "columns");
    statement.promise(described);
    promised = described;
    return described;
  }

  /** Sends the rows up to a limit, and says whether more may follow. */
  void execute(long limit) throws IOException {
    if (text().isEmpty()) {
      replies.signal(Replies.EMPTY_QUERY);
      return;
    }
    long sent = sendRows(limit, this);
    if (sent == limit) {
      replies.signal(Replies.PORTAL_SUSPENDED);
    } else {
      replies.commandComplete(command.equals("SELECT") ? "SELECT " + sent : command);
    }
  }

  /**
   * Sends the rows up to a limit, and returns how many it sent.
   *
   * @param asker this portal, or a {@code FETCH} from it, which has formats of its own
   */
  long sendRows(long limit, Portal asker) throws IOException {
    open();
    List<SqlType> types;
    try {
      types = DataRows.wireTypes(Objects.requireNonNull(columns), asker.promised);
      asker.formats.checkCovers(types.size(), "columns");
    } catch (WireError cause) {
      throw asker.failed(cause);
    }
    return read(
        limit,
        rows ->
            new DataRows(rows, types, asker.formats, zone).send(() -> replies.begin('D'), replies));
  }

  /** Hands over the rows up to a limit, and returns how many there were. */
  long read(long limit, Sink sink) throws IOException {
    open();
    running.begin(lifecycle);
    try {
      long start = position;
      while (position - start < limit && result != null) {
        if (unsent != null && nextUnsent < unsent.size()) {
          int count = (int) Math.min(limit - (position - start), unsent.size() - nextUnsent);
          sink.accept(unsent.slice(nextUnsent, nextUnsent + count));
          nextUnsent += count;
          position += count;
        } else {
          unsent = result.next();
          nextUnsent = 0;
          if (unsent == null) {
            close();
          }
        }
      }
      running.end();
      return position - start;
    } catch (RuntimeException cause) {
      throw failed(cause);
    } catch (OutOfMemoryError | StackOverflowError cause) {
      throw failed(WireError.of(cause));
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

  /** A portal that has failed fails again, because going on would look like a complete result. */
  private RuntimeException failed(RuntimeException cause) {
    running.end();
    failure = cause;
    close();
    return cause;
  }
}
