package io.hdstore.interchange.answer;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import io.hdstore.interchange.text.ResultOutput;
import io.hdstore.interchange.text.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Writes a result as aligned text. The first rows set the widths, so that the rest can stream. */
final class TableResults {
  private static final int MEASURED_ROWS = 1000;

  /** A longer value is shown whole, but the other rows are not padded to match it. */
  private static final int MAX_WIDTH = 120;

  private final List<ResultColumn> columns;
  private final ResultOutput output;
  private final int[] widths;
  private final List<String[]> waiting = new ArrayList<>();
  private long count;

  private TableResults(List<ResultColumn> columns, ResultOutput output) {
    this.columns = columns;
    this.output = output;
    this.widths = new int[columns.size()];
  }

  static void write(Result result, ZoneId zone, OutputStream out) throws IOException {
    ResultOutput output = new ResultOutput(out);
    try {
      if (result.columns().isEmpty()) {
        output.buffer().put(result.command() + "\n");
      } else {
        new TableResults(result.columns(), output).writeAll(result, zone);
      }
    } catch (RuntimeException failure) {
      output.spoil(failure, (cause, ending) -> ending.put("(ERROR: this result is incomplete)\n"));
      throw failure;
    }
    output.finish();
  }

  private void writeAll(Result result, ZoneId zone) throws IOException {
    for (Rows rows = result.next(); rows != null; rows = result.next()) {
      add(rows, zone);
    }
    if (count < MEASURED_ROWS) {
      writeStart();
    }
    output.buffer().put(count == 1 ? "(1 row)\n" : "(" + count + " rows)\n");
  }

  private void add(Rows rows, ZoneId zone) throws IOException {
    CellWriter[] writers = new CellWriter[columns.size()];
    Arrays.setAll(writers, i -> ValueText.writer(columns.get(i).type(), rows.column(i), zone));
    OutputBuffer text = new OutputBuffer();
    for (int row = 0; row < rows.size(); row++) {
      String[] cells = new String[writers.length];
      for (int i = 0; i < cells.length; i++) {
        text.resize(0);
        if (rows.column(i).isNull(row)) {
          text.put("NULL");
        } else {
          writers[i].write(row, text);
        }
        cells[i] = TerminalText.escape(text.toString());
      }
      if (++count > MEASURED_ROWS) {
        writeLine(cells);
      } else {
        waiting.add(cells);
        if (count == MEASURED_ROWS) {
          writeStart();
        }
      }
    }
  }

  private void writeStart() throws IOException {
    String[] names =
        columns.stream().map(column -> TerminalText.escape(column.name())).toArray(String[]::new);
    measure(names);
    waiting.forEach(this::measure);
    writeLine(names);
    output
        .buffer()
        .put(
            Arrays.stream(widths)
                .mapToObj("-"::repeat)
                .collect(Collectors.joining("-+-", "", "\n")));
    for (String[] cells : waiting) {
      writeLine(cells);
    }
    waiting.clear();
  }

  private void measure(String[] cells) {
    Arrays.setAll(widths, i -> Math.clamp(TerminalText.width(cells[i]), widths[i], MAX_WIDTH));
  }

  private void writeLine(String[] cells) throws IOException {
    OutputBuffer out = output.buffer();
    for (int i = 0; i < cells.length; i++) {
      int padding = Math.max(0, widths[i] - TerminalText.width(cells[i]));
      int start = out.size();
      boolean last = i == cells.length - 1;
      out.put(cells[i]);
      if (columns.get(i).type().isNumber()) {
        out.insert(start, ' ', padding);
      } else if (!last) {
        out.insert(out.size(), ' ', padding);
      }
      out.put(last ? "\n" : " | ");
    }
    output.sendIfFull();
  }
}
