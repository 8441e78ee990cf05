package io.hdstore.application.sql;

import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ends an answer at the operator's most rows. Notices come before rows, so it reads ahead to learn
 * whether the cap cuts this answer, as far as a small buffer allows.
 */
final class CappedExecution implements SqlEngine.Execution {
  private static final long READ_AHEAD_BYTES = 16 << 20;

  private final SqlEngine.Execution source;
  private final List<String> notices;
  private final Deque<Rows> ahead = new ArrayDeque<>();
  private long remaining;
  private boolean ended;

  private CappedExecution(SqlEngine.Execution source, long cap) {
    this.source = source;
    this.notices = new ArrayList<>(source.notices());
    this.remaining = cap;
  }

  /**
   * @param cap 0 for none. Statements that read no dataset have none, as drivers need their whole
   *     answers about the catalog
   */
  static SqlEngine.Execution of(SqlEngine.Execution source, long cap) {
    if (cap == 0) {
      return source;
    }
    try {
      if (source.scans().isEmpty()) {
        return source;
      }
      CappedExecution capped = new CappedExecution(source, cap);
      capped.readAhead(cap);
      return capped;
    } catch (RuntimeException | Error failure) {
      source.close();
      throw failure;
    }
  }

  @Override
  public @Nullable Rows next() {
    if (remaining == 0) {
      return null;
    }
    Rows rows = ahead.isEmpty() && !ended ? source.next() : ahead.poll();
    if (rows == null) {
      return null;
    }
    int count = (int) Math.min(rows.size(), remaining);
    remaining -= count;
    return rows.slice(0, count);
  }

  @Override
  public List<ResultColumn> columns() {
    return source.columns();
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  @Override
  public ScanStats stats() {
    return source.stats();
  }

  @Override
  public List<SqlEngine.ScanReport> scans() {
    return source.scans();
  }

  @Override
  public boolean isDirect() {
    return source.isDirect();
  }

  @Override
  public void close() {
    source.close();
  }

  private void readAhead(long cap) {
    long count = 0;
    for (long bytes = 0; count <= cap && bytes < READ_AHEAD_BYTES; ) {
      Rows rows = source.next();
      if (rows == null) {
        ended = true;
        return;
      }
      ahead.add(rows);
      count += rows.size();
      bytes += rows.bytes();
    }
    notices.add(
        count > cap
            ? "The answer is cut to its first " + cap + " rows by " + SqlSettings.MAX_ROWS_SETTING
            : "If the answer has more than "
                + cap
                + " rows, "
                + SqlSettings.MAX_ROWS_SETTING
                + " cuts it there");
  }
}
