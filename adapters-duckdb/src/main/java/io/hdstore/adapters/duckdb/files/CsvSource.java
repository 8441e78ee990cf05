package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.load.Bookmark;
import io.hdstore.application.load.Source;
import io.hdstore.application.load.SourceRows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final byte[] head;
  private byte[] data;
  private int limit;
  private boolean last;
  private CsvCursor cursor;
  private double rowBytes;
  private boolean begun;

  /** Where the buffer begins in the stream. */
  private long offset;

  private CsvEnd end = new CsvEnd(0, Finish.CLEAN, 0);

  CsvSource(Input input, char usualSeparator) throws IOException {
    this.input = input;
    head = input.peek(HEAD);
    dialect = TableDialect.of(head, head.length < HEAD, usualSeparator);
    header = dialect.header();

    offset = header.end();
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
    List<String> notices = new ArrayList<>();
    if (header.titleLine() != 0) {
      notices.add(
          "The header is on line %d; the text above it, from line %d, was not loaded."
              .formatted(header.line(), header.titleLine()));
    }
    if (finish() == Finish.CUT) {
      notices.add(
          Refusals.leftForLater(
              end.finish() == Finish.CUT ? "Line " + end.line() : "Its gzip data"));
    }
    return notices;
  }

  @Override
  public Finish finish() {
    return input.isPackingCut() ? Finish.CUT : end.finish();
  }

  @Override
  public @Nullable Bookmark bookmark() {
    return end.finish() == Finish.UNENDED ? null : input.bookmark(opening(), offset + limit);
  }

  @Override
  public void close() {
    input.close();
  }

  /** The length through the first record, or 0 if that is not whole within the head. */
  private int opening() {
    byte[] copy = Arrays.copyOf(head, head.length + CsvCursor.SLACK);
    CsvCursor lines =
        new CsvCursor(
            copy, header.end(), head.length, false, header.separator(), header.nextLine());
    TableDialect own = dialect.fromTheStart();
    while (lines.next()) {
      if (lines.filledCount() > 0 && own.isRecord(lines, lines.line())) {
        return lines.position();
      }
    }
    return 0;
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
    offset += cursor.position();
    if (last) {
      end = CsvEnd.of(data, limit, cursor.line(), header, input.ending());
      limit = end.limit();
    }
    cursor = new CsvCursor(data, 0, limit, last, header.separator(), cursor.line());
  }
}
