package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.application.fault.Faults;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the service and a worker say to each other. The service gives one order at a time, and until
 * the worker has replied it answers the worker's questions, which also come one at a time.
 */
sealed interface Message {

  /**
   * An order, whose reply is {@link Bound}.
   *
   * @param spillDirectory empty if the statement may not spill
   */
  record Prepare(String sql, List<Table> feeds, String zone, long budget, String spillDirectory)
      implements Message {}

  /** An order, whose reply is {@link Given}. */
  record Fetch() implements Message {}

  /** An order, whose reply is {@link Done}. */
  record Close() implements Message {}

  /** Asks for the next rows of a reading of a feed. A new number begins a reading. */
  record Pull(long reading, long feed, List<Integer> wanted) implements Message {}

  /** Asks to close a reading before its end. */
  record Drop(long reading) implements Message {}

  /** Asks for the results of a lent function. */
  record Apply(Rows arguments) implements Message {}

  record Bound(Run.Binding binding) implements Message {}

  /** Rows, or null at their end. */
  record Given(@Nullable Rows rows) implements Message {}

  /** It is also the first thing that a worker says, once it is ready. */
  record Done() implements Message {}

  /** It may stand for any reply or answer. */
  record Failed(ErrorCode code, String text) implements Message {
    static Failed of(Throwable thrown) {
      HdException known = Faults.explain(thrown);
      return new Failed(known.code(), known.getMessage());
    }
  }

  record Table(List<ResultColumn> columns, long rowBound) {}

  /** This message as the one that was due. A failure is thrown. */
  default <T extends Message> T as(Class<T> expected) {
    if (this instanceof Failed(ErrorCode code, String text)) {
      throw new HdException(code, text);
    }
    return expected.cast(this);
  }
}
