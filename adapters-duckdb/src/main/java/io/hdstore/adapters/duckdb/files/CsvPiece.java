package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.column.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects where the cells of some records lie in a buffer, column by column. */
final class CsvPiece {
  private final CsvHeader header;
  private final int[][] starts;
  private final int[][] ends;
  private final boolean[] @Nullable [] nulls;
  private final long[] lines;
  private int size;

  CsvPiece(CsvHeader header, int capacity) {
    int width = header.names().size();
    this.header = header;
    this.starts = new int[width][capacity];
    this.ends = new int[width][capacity];
    this.nulls = new boolean[width][];
    this.lines = new long[capacity];
  }

  int size() {
    return size;
  }

  /** Adds records until this piece is full or the cursor has no more. Empty ones are no records. */
  void fill(CsvCursor cursor, TableDialect dialect) {
    for (long line = cursor.line(); size < lines.length && cursor.next(); line = cursor.line()) {
      if (cursor.filledCount() > 0 && dialect.isRecord(cursor, line)) {
        int filled = cursor.filledCount();
        if (filled > starts.length || cursor.count() < starts.length) {
          throw ragged(line, filled > starts.length ? filled : cursor.count());
        }
        add(cursor, line);
      }
    }
  }

  SourceRows rows(byte[] data) {
    List<SourceColumn> columns = new ArrayList<>();
    for (int cell = 0; cell < starts.length; cell++) {
      Column values = new Column.Bytes(size, data, starts[cell], ends[cell], nulls[cell]);
      String name = header.names().get(cell);
      if (!name.isEmpty()) {
        columns.add(new SourceColumn(name, header.notation(), values));
      } else if (!IntStream.range(0, size).allMatch(values::isNull)) {
        columns.add(new SourceColumn("column" + (cell + 1), header.notation(), values));
      }
    }
    long[] places = lines;
    return new SourceRows(
        size, columns, row -> Refusals.line(places[row]), Refusals.line(header.line()));
  }

  private void add(CsvCursor cursor, long line) {
    int row = size++;
    lines[row] = line;
    for (int cell = 0; cell < starts.length; cell++) {
      int start = cursor.start(cell);
      int end = cursor.end(cell);
      starts[cell][row] = start;
      ends[cell][row] = end;
      if (start == end && (end == 0 || header.allQuoted())) {
        boolean[] marks = nulls[cell];
        if (marks == null) {
          marks = new boolean[lines.length];
          nulls[cell] = marks;
        }
        marks[row] = true;
      }
    }
  }

  private Refusal ragged(long line, int cells) {
    return new Refusal(
        Refusals.line(line),
        "it has %d %s, and the header on line %d has %d%s"
            .formatted(
                cells,
                cells == 1 ? "cell" : "cells",
                header.line(),
                starts.length,
                cells > starts.length ? "; quote a value that holds the separator" : ""));
  }
}
