package io.hdstore.application.follow;

import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The write that takes a lineage onward. It is given all the file's rows, and sends the new. */
final class Continuation implements AutoCloseable {
  private final Verdict.Continues course;
  private final Move move;
  private final long skipped;
  private final Function<Move, Write> writes;
  private @Nullable Write write;

  /**
   * @param restores whether the lineage's deleted records are added again
   */
  Continuation(Verdict.Continues course, boolean restores, Function<Move, Write> writes) {
    Lineage lineage = course.lineage();
    boolean replay = restores && lineage.hasLostRecords();
    Position position = lineage.position();
    this.course = course;
    this.move =
        new Move(
            lineage.source(),
            position == null ? Move.START : position.mark(),
            replay,
            course.excused());
    this.skipped = replay ? 0 : lineage.rows();
    this.writes = writes;
  }

  Verdict.Continues course() {
    return course;
  }

  /** Whether it has passed over all of the file's first rows, this many. */
  boolean skips(long rows) {
    return rows <= skipped;
  }

  /**
   * @param before how many of the file's rows came before these
   */
  void append(long before, Rows rows) {
    int from = Math.clamp(skipped - before, 0, rows.size());
    try {
      if (from < rows.size()) {
        write().append(from == 0 ? rows : rows.slice(from, rows.size()));
      }
    } catch (InvalidRecord invalid) {
      throw new InvalidRecord(invalid.position() + skipped, invalid.field(), invalid.reason());
    }
  }

  /** Returns how many records it added. */
  long commit(Lineage reached) {
    if (write == null && reached.mark().equals(move.from())) {
      return 0;
    }
    write().moveTo(reached.mark());
    return write().commit().records();
  }

  @Override
  public void close() {
    if (write != null) {
      write.close();
    }
  }

  private Write write() {
    if (write == null) {
      write = writes.apply(move);
    }
    return write;
  }
}
