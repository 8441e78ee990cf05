package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.postgres.PgType;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.WholeText;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Some rows of a result on their way to the client, written straight from their columns. */
final class DataRows {
  /** Each of these can be sent as any later one. */
  private static final List<SqlType.Name> WIDENING =
      List.of(
          SqlType.Name.SMALLINT, SqlType.Name.INTEGER, SqlType.Name.BIGINT, SqlType.Name.HUGEINT);

  private final CellWriter[] cells;
  private final boolean[] @Nullable [] nulls;

  /** For each column of whole numbers that go as text and are never null, its values. */
  private final long[] @Nullable [] numbers;

  private final int size;

  DataRows(Rows rows, List<SqlType> types, Formats formats, ZoneId zone) {
    size = rows.size();
    cells = new CellWriter[types.size()];
    nulls = new boolean[types.size()][];
    numbers = new long[types.size()][];
    for (int i = 0; i < cells.length; i++) {
      Column column = rows.column(i);
      nulls[i] = column.nulls();
      if (column instanceof Column.Longs longs
          && nulls[i] == null
          && !formats.isBinary(i)
          && WIDENING.contains(types.get(i).name())) {
        numbers[i] = longs.values();
      }
      cells[i] =
          formats.isBinary(i)
              ? BinaryValues.writer(types.get(i), column, zone)
              : TextValues.writer(types.get(i), column, zone);
    }
  }

  /** The types to write, which must be what the client was told: it would misread any others. */
  static List<SqlType> wireTypes(List<ResultColumn> actual, @Nullable List<ResultColumn> promised) {
    List<ResultColumn> expected = promised == null ? actual : promised;
    if (expected.size() != actual.size()) {
      throw WireError.changedColumns();
    }
    List<SqlType> types = new ArrayList<>(actual.size());
    for (int i = 0; i < actual.size(); i++) {
      types.add(wireType(actual.get(i).type(), expected.get(i).type()));
    }
    return types;
  }

  private static SqlType wireType(SqlType actual, SqlType promised) {
    if (PgType.oidOf(actual) == PgType.oidOf(promised)) {
      return actual;
    }
    int width = WIDENING.indexOf(actual.name());
    if (width >= 0 && width < WIDENING.indexOf(promised.name())) {
      return promised;
    }
    throw WireError.changedColumns();
  }

  /** Sends each row in a message that {@code begin} starts. */
  void send(Supplier<OutputBuffer> begin, Replies replies) throws IOException {
    for (int row = 0; row < size; row++) {
      writeRow(row, begin.get());
      replies.end();
      replies.sendIfFull();
    }
  }

  private void writeRow(int row, OutputBuffer out) {
    out.putInt16(cells.length);
    for (int i = 0; i < cells.length; i++) {
      long[] values = numbers[i];
      if (values == null) {
        writeField(cells[i], nulls[i], row, out);
      } else {
        writeNumber(values[row], out);
      }
    }
  }

  /** The commonest field, without a call through its column's writer. */
  private static void writeNumber(long value, OutputBuffer out) {
    int start = out.size() + 4;
    int end = WholeText.write(value, out.reserve(4 + WholeText.MAX_BYTES), start);
    out.setInt32(start - 4, end - start);
    out.resize(end);
  }

  /** Writes a value with its length in front, or the length -1 for null. */
  static void writeField(CellWriter cell, boolean @Nullable [] nulls, int row, OutputBuffer out) {
    out.putInt32(-1);
    if (nulls == null || !nulls[row]) {
      int start = out.size();
      cell.write(row, out);
      out.setInt32(start - 4, out.size() - start);
    }
  }
}
