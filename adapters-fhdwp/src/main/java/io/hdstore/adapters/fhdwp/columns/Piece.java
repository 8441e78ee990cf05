package io.hdstore.adapters.fhdwp.columns;

import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** As many of some rows as suit one frame, and the way to write them. */
public record Piece(Rows rows, int from, int to) {
  static final int MAX_ROWS = 1 << 20;
  static final int MAX_VALUES = 1 << 21;

  static final List<Form> FORMS = List.of(Form.values());

  /** The memory that a piece's columns take, unless one row needs more. */
  private static final int USUAL_BYTES = 2 << 20;

  /** The form of a column. Its position is its code. */
  enum Form {
    LONGS,
    WIDES,
    DOUBLES,
    BYTES
  }

  /** The piece that starts at this row. */
  public static Piece at(Rows rows, int from) {
    long perRow = 0;
    List<Column.Bytes> texts = new ArrayList<>();
    for (Column column : rows.columns()) {
      perRow += column instanceof Column.Wides ? 16 : 8;
      if (column instanceof Column.Bytes text) {
        texts.add(text);
      }
    }
    int most = Math.clamp(USUAL_BYTES / Math.max(1, perRow), 1, MAX_ROWS);
    int end = from + Math.min(most, rows.size() - from);
    long bytes = 0;
    for (int row = from; row < end && !texts.isEmpty(); row++) {
      bytes += perRow;
      for (int i = 0; i < texts.size(); i++) {
        bytes += length(texts.get(i), row);
      }
      if (bytes > USUAL_BYTES) {
        end = Math.max(row, from + 1);
      }
    }
    return new Piece(rows, from, end);
  }

  /** A writer with room for typical values. */
  public PayloadWriter newPayload() {
    return new PayloadWriter(96 + rows.columns().size() * (12 + 3 * size()));
  }

  public PayloadWriter writeTo(PayloadWriter out) {
    out.putInt(size()).putInt(rows.columns().size());
    for (Column column : rows.columns()) {
      switch (column) {
        case Column.Longs longs -> {
          writeHead(Form.LONGS, column, out);
          Numbers.write(longs.values(), from, size(), out);
        }
        case Column.Wides wides -> {
          writeHead(Form.WIDES, column, out);
          Numbers.write(wides.high(), from, size(), out);
          Numbers.write(wides.low(), from, size(), out);
        }
        case Column.Doubles doubles -> {
          writeHead(Form.DOUBLES, column, out);
          long[] bits = new long[size()];
          Arrays.setAll(bits, i -> Double.doubleToRawLongBits(doubles.values()[from + i]));
          Numbers.write(bits, 0, size(), out);
        }
        case Column.Bytes text -> {
          writeHead(Form.BYTES, column, out);
          writeBytes(text, out);
        }
        case Column.Lists _ -> throw new IllegalArgumentException("A list travels as its bytes");
      }
    }
    return out;
  }

  private int size() {
    return to - from;
  }

  private void writeHead(Form form, Column column, PayloadWriter out) {
    boolean[] nulls = column.nulls();
    out.putOneOf(FORMS, form).putFlag(nulls != null);
    if (nulls != null) {
      int start = out.claim(Math.ceilDiv(size(), 8));
      byte[] bits = out.array();
      for (int i = 0; i < size(); i++) {
        bits[start + (i >>> 3)] |= (byte) ((nulls[from + i] ? 1 : 0) << (i & 7));
      }
    }
  }

  private void writeBytes(Column.Bytes text, PayloadWriter out) {
    long[] lengths = new long[size()];
    Arrays.setAll(lengths, i -> length(text, from + i));
    Numbers.write(lengths, 0, size(), out);
    for (int row = from; row < to; row++) {
      if (lengths[row - from] > 0) {
        out.putBytes(text.data(), text.starts()[row], text.ends()[row]);
      }
    }
  }

  private static int length(Column.Bytes text, int row) {
    return text.isNull(row) ? 0 : text.ends()[row] - text.starts()[row];
  }
}
