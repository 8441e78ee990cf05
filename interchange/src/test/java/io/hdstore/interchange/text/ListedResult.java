package io.hdstore.interchange.text;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result that gives the listed rows, and then ends or fails. */
public record ListedResult(List<ResultColumn> columns, Deque<Rows> remaining, boolean fails)
    implements Result {
  public static ListedResult of(List<ResultColumn> columns, Rows... rows) {
    return new ListedResult(columns, new ArrayDeque<>(List.of(rows)), false);
  }

  public static ListedResult of(SqlType type, Column column) {
    return of(List.of(new ResultColumn("v", type)), Rows.of(column));
  }

  public static ListedResult failingAfter(int rows) {
    Column numbers = Column.Longs.of(LongStream.range(0, rows).toArray());
    ListedResult whole = of(SqlType.of(SqlType.Name.BIGINT), numbers);
    return new ListedResult(whole.columns, whole.remaining, true);
  }

  public static Column texts(String... texts) {
    return Columns.of(
        Kind.BYTES, Stream.of(texts).map(text -> text == null ? null : Value.of(text)).toList());
  }

  @Override
  public String command() {
    return "SELECT";
  }

  @Override
  public List<String> notices() {
    return List.of("Mind the \"gap\"");
  }

  @Override
  public ScanStats stats() {
    return new ScanStats(9, 8, 0, 0, 0, 0, 0, 1, 70, 7);
  }

  @Override
  public @Nullable Rows next() {
    if (remaining.isEmpty() && fails) {
      throw new HdException(ErrorCode.DAMAGED_FILE, "Cannot read \"a.seg\"");
    }
    return remaining.poll();
  }

  @Override
  public void close() {}
}
