package io.hdstore.application.sql;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A small answer of text, known in full. */
final class TextResult implements Result {
  private final String command;
  private final List<ResultColumn> columns;
  private final List<String> notices;
  private final ScanStats stats;
  private @Nullable Rows rows;

  TextResult(
      String command,
      List<ResultColumn> columns,
      List<List<String>> lines,
      List<String> notices,
      ScanStats stats) {
    this.command = command;
    this.columns = columns;
    this.notices = notices;
    this.stats = stats;
    List<Column> values =
        IntStream.range(0, columns.size())
            .mapToObj(i -> lines.stream().map(line -> Value.of(line.get(i))).toList())
            .map(cells -> Columns.of(Kind.BYTES, cells))
            .toList();
    this.rows = lines.isEmpty() ? null : new Rows(lines.size(), values);
  }

  static TextResult done(String command) {
    return new TextResult(command, List.of(), List.of(), List.of(), ScanStats.NONE);
  }

  static TextResult shown(List<List<String>> lines, String... names) {
    return new TextResult("SHOW", columnsNamed(names), lines, List.of(), ScanStats.NONE);
  }

  static List<ResultColumn> columnsNamed(String... names) {
    return Stream.of(names)
        .map(name -> new ResultColumn(name, SqlType.of(SqlType.Name.TEXT)))
        .toList();
  }

  @Override
  public String command() {
    return command;
  }

  @Override
  public List<ResultColumn> columns() {
    return columns;
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  @Override
  public ScanStats stats() {
    return stats;
  }

  @Override
  public @Nullable Rows next() {
    Rows next = rows;
    rows = null;
    return next;
  }

  @Override
  public void close() {
    rows = null;
  }
}
