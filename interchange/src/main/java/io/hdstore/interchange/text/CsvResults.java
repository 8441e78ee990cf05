package io.hdstore.interchange.text;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes a result as CSV with a header row. Null is an empty cell, and empty text is {@code ""}.
 */
public final class CsvResults {
  private static final SqlType TEXT = SqlType.of(SqlType.Name.TEXT);
  private static final Pattern NO_FORMULA = Pattern.compile(" *+[-+][0-9]*+\\.?+[0-9]*+");

  private CsvResults() {}

  /**
   * Writes the rest of the result, and closes neither it nor the stream. A failure is thrown on,
   * and output that has begun then ends with its message in a quoted cell that is never closed.
   */
  public static void write(Result result, ZoneId zone, OutputStream out) throws IOException {
    List<SqlType> types = result.columns().stream().map(ResultColumn::type).toList();
    ResultOutput output = new ResultOutput(out);
    try {
      if (!types.isEmpty()) {
        writeRows(header(result), Collections.nCopies(types.size(), TEXT), zone, output);
      }
      for (Rows rows = result.next(); rows != null; rows = result.next()) {
        writeRows(rows, types, zone, output);
      }
    } catch (RuntimeException failure) {
      output.spoil(
          failure,
          (cause, ending) ->
              ending.put(
                  "\"ERROR: this result is incomplete. "
                      + cause.getMessage().replace('"', '\'').replaceAll("\\s", " ")
                      + "\n"));
      throw failure;
    }
    output.finish();
  }

  private static Rows header(Result result) {
    return new Rows(
        1,
        result.columns().stream()
            .map(column -> Columns.of(Kind.BYTES, List.of(Value.of(column.name()))))
            .toList());
  }

  private static void writeRows(Rows rows, List<SqlType> types, ZoneId zone, ResultOutput output)
      throws IOException {
    CellWriter[] cells = new CellWriter[types.size()];
    boolean[] @Nullable [] nulls = new boolean[cells.length][];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = writer(types.get(i), rows.column(i), zone);
      nulls[i] = rows.column(i).nulls();
    }
    OutputBuffer out = output.buffer();
    for (int row = 0; row < rows.size(); row++) {
      for (int i = 0; i < cells.length; i++) {
        if (nulls[i] == null || !nulls[i][row]) {
          cells[i].write(row, out);
        }
        out.put(i + 1 < cells.length ? ',' : '\n');
      }
      output.sendIfFull();
    }
  }

  private static CellWriter writer(SqlType type, Column column, ZoneId zone) {
    CellWriter text = ValueText.writer(type, column, zone);
    return switch (type.name()) {
      case TEXT, JSON, LIST -> escaped(text);
      default -> text;
    };
  }

  private static CellWriter escaped(CellWriter text) {
    OutputBuffer cell = new OutputBuffer();
    return (row, out) -> {
      cell.resize(0);
      text.write(row, cell);
      boolean formula = looksLikeFormula(cell);
      if (!formula && !needsQuotes(cell)) {
        out.put(cell.array(), 0, cell.size());
        return;
      }
      out.put('"');
      if (formula) {
        out.put('\'');
      }
      for (int i = 0; i < cell.size(); i++) {
        if (cell.array()[i] == '"') {
          out.put('"');
        }
        out.put(cell.array()[i]);
      }
      out.put('"');
    };
  }

  /** A spreadsheet runs a cell that begins so, unless it is only a sign or a signed number. */
  private static boolean looksLikeFormula(OutputBuffer cell) {
    for (int i = 0; i < cell.size(); i++) {
      byte next = cell.array()[i];
      if (next == '+' || next == '-') {
        return !NO_FORMULA.matcher(cell.toString()).matches();
      }
      if (next < 0 || next > ' ') {
        return next == '=' || next == '@';
      }
    }
    return false;
  }

  /** Semicolons and tabs count, because some spreadsheets split at them. */
  private static boolean needsQuotes(OutputBuffer cell) {
    byte[] bytes = cell.array();
    for (int i = 0; i < cell.size(); i++) {
      byte next = bytes[i];
      if (next == ',' || next == '"' || next == ';' || (next >= 0 && next < ' ')) {
        return true;
      }
    }
    return cell.size() == 0;
  }
}
