package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a table of separated cells. It makes no copy of a cell, and leaves values to its user. */
final class CsvSource implements Source {
  private static final int HEAD = 1 << 18;

  /** Just under the size at which the collector gives an array regions of its own. */
  private static final int BUFFER = (2 << 20) - 1024;

  private static final int MAX_ROWS = 65_536;

  private final Input input;
  private final TableDialect dialect;
  private final CsvHeader header;
  private byte[] data;
  private int limit;
  private boolean last;
  private CsvCursor cursor;
  private double rowBytes;
  private boolean begun;

  CsvSource(Input input, char usualSeparator) throws IOException {
    this.input = input;
    byte[] head = input.peek(HEAD);
    dialect = TableDialect.of(head, head.length < HEAD, usualSeparator);
    header = dialect.header();
    input.stream().skipNBytes(header.end());
    rowBytes = 4.0 * header.names().size();
    data = new byte[CsvCursor.SLACK];
    cursor = new CsvCursor(data, 0, 0, false, header.separator(), header.nextLine());
  }

  @Override
  public @Nullable SourceRows next() {
    if (!last && unread() < BUFFER / 2) {
      refill(BUFFER);
    }
    while (true) {
      int before = unread();
      CsvPiece piece =
          new CsvPiece(
              header, (int) Math.min(MAX_ROWS, 1.02 * Math.min(before, BUFFER) / rowBytes + 16));
      piece.fill(cursor, dialect);
      if (piece.size() > 0) {
        rowBytes = (double) (before - unread()) / piece.size();
      }
      if (piece.size() > 0 || (last && !begun)) {
        begun = true;
        return piece.rows(data);
      }
      if (last) {
        return null;
      }
      if (unread() > Refusals.MAX_RECORD) {
        throw Refusals.tooLong(cursor.line(), "; a quote may be left open");
      }
      refill(Math.clamp(2L * unread(), BUFFER, Refusals.MAX_RECORD + 2));
    }
  }

  @Override
  public double fraction() {
    return input.fraction();
  }

  @Override
  public List<String> notices() {
    return header.titleLine() == 0
        ? List.of()
        : List.of(
            "The header is on line %d; the text above it, from line %d, was not loaded."
                .formatted(header.line(), header.titleLine()));
  }

  @Override
  public void close() {
    input.close();
  }

  private int unread() {
    return limit - cursor.position();
  }

  /** Takes a new buffer, since other threads may still be reading cells from the old one. */
  private void refill(int size) {
    int kept = unread();
    byte[] fresh = new byte[size + CsvCursor.SLACK];
    System.arraycopy(data, cursor.position(), fresh, 0, kept);
    try {
      limit = kept + input.stream().readNBytes(fresh, kept, size - kept);
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
    data = fresh;
    last = limit < size;
    cursor = new CsvCursor(data, 0, limit, last, header.separator(), cursor.line());
  }
}
