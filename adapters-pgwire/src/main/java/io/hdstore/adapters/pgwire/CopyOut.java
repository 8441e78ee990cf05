package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.text.CellWriter;
import io.hdstore.interchange.text.OutputBuffer;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Sends a result as the data of a {@code COPY}, one message for each row. */
final class CopyOut {
  private static final byte[] BINARY_SIGNATURE = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', -1, '\r', '\n', 0
  };
  private static final byte[] END_OF_DATA = {'\\', '.'};
  private static final String CONTROLS = "\b\t\n\013\f\r";
  private static final String CONTROL_LETTERS = "btnvfr";

  private final CopyFormat format;
  private final List<ResultColumn> columns;
  private final ZoneId zone;
  private final Replies replies;
  private final byte[] nullText;
  private final boolean[] alwaysQuoted;
  private final boolean[] special = new boolean[256];
  private final OutputBuffer value = new OutputBuffer();
  private boolean headerSent;

  CopyOut(CopyFormat format, List<ResultColumn> columns, ZoneId zone, Replies replies) {
    this.format = format;
    this.columns = columns;
    this.zone = zone;
    this.replies = replies;
    nullText = format.nullText().getBytes(UTF_8);
    alwaysQuoted = new boolean[columns.size()];
    Arrays.fill(alwaysQuoted, format.quotesAll());
    for (String name : format.quotedColumns()) {
      int[] positions =
          IntStream.range(0, columns.size())
              .filter(i -> columns.get(i).name().equalsIgnoreCase(name))
              .toArray();
      CopyFormat.require(positions.length > 0, "there is no column \"" + name + "\" to quote");
      Arrays.stream(positions).forEach(i -> alwaysQuoted[i] = true);
    }
    String marks =
        format.style() == CopyFormat.Style.CSV ? "\r\n" + format.quote() : CONTROLS + "\\";
    (marks + format.delimiter()).chars().forEach(each -> special[each] = true);
  }

  void start() {
    OutputBuffer out = replies.begin('H');
    out.put(isBinary() ? 1 : 0);
    out.putInt16(columns.size());
    columns.forEach(_ -> out.putInt16(isBinary() ? 1 : 0));
    replies.end();
    if (!isBinary() && format.header()) {
      replies.begin('d');
      for (int i = 0; i < columns.size(); i++) {
        value.resize(0);
        value.put(columns.get(i).name());
        writeValue(false, out);
        endField(i, out);
      }
      replies.end();
    }
  }

  void send(Rows rows) throws IOException {
    List<SqlType> types = columns.stream().map(ResultColumn::type).toList();
    if (isBinary()) {
      new DataRows(rows, types, Formats.BINARY, zone).send(this::beginBinary, replies);
      return;
    }
    CellWriter[] cells = new CellWriter[types.size()];
    Arrays.setAll(cells, i -> TextValues.writer(types.get(i), rows.column(i), zone));
    for (int row = 0; row < rows.size(); row++) {
      OutputBuffer out = replies.begin('d');
      for (int i = 0; i < cells.length; i++) {
        if (rows.column(i).isNull(row)) {
          out.put(nullText);
        } else {
          value.resize(0);
          cells[i].write(row, value);
          writeValue(alwaysQuoted[i], out);
        }
        endField(i, out);
      }
      replies.end();
      replies.sendIfFull();
    }
  }

  void finish() {
    if (isBinary()) {
      beginBinary().putInt16(-1);
      replies.end();
    }
    replies.signal('c');
  }

  /** The header shares a message with what follows it, as psycopg reads each message as a row. */
  private OutputBuffer beginBinary() {
    OutputBuffer out = replies.begin('d');
    if (!headerSent) {
      headerSent = true;
      out.put(BINARY_SIGNATURE);
      out.putInt64(0); // No flags, and no extension.
    }
    return out;
  }

  private boolean isBinary() {
    return format.style() == CopyFormat.Style.BINARY;
  }

  private void endField(int column, OutputBuffer out) {
    out.put(column == columns.size() - 1 ? '\n' : format.delimiter());
  }

  private void writeValue(boolean quoted, OutputBuffer out) {
    boolean plain = true;
    for (int i = 0; plain && i < value.size(); i++) {
      plain = !special[value.array()[i] & 0xff];
    }
    boolean csv = format.style() == CopyFormat.Style.CSV;
    if (csv
        && (quoted
            || !plain
            || valueIs(nullText)
            || (columns.size() == 1 && valueIs(END_OF_DATA)))) {
      writeQuoted(out);
    } else if (plain) {
      out.put(value.array(), 0, value.size());
    } else {
      writeEscaped(out);
    }
  }

  private boolean valueIs(byte[] text) {
    return Arrays.equals(value.array(), 0, value.size(), text, 0, text.length);
  }

  private void writeQuoted(OutputBuffer out) {
    out.put(format.quote());
    for (int i = 0; i < value.size(); i++) {
      byte next = value.array()[i];
      if (next == format.quote() || next == format.escape()) {
        out.put(format.escape());
      }
      out.put(next);
    }
    out.put(format.quote());
  }

  private void writeEscaped(OutputBuffer out) {
    for (int i = 0; i < value.size(); i++) {
      int next = value.array()[i] & 0xff;
      int control = CONTROLS.indexOf(next);
      if (special[next]) {
        out.put('\\');
      }
      out.put(control < 0 ? next : CONTROL_LETTERS.charAt(control));
    }
  }
}
