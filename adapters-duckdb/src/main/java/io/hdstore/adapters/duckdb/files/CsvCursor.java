package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.column.EightBytes;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Finds the cells of one record after another in a buffer. Records end at LF, CRLF or CR. A cell
 * loses the blanks around it, and may be quoted as RFC 4180 describes.
 */
final class CsvCursor {
  /** The spare bytes that a buffer needs after its content, since it is read by words. */
  static final int SLACK = 64;

  private static final long ONES = 0x0101_0101_0101_0101L;
  private static final int INCOMPLETE = -1;

  /** More than a schema allows, since a spreadsheet may add thousands of empty cells to a row. */
  private static final int MAX_CELLS = 1 << 15;

  private final byte[] data;
  private final int limit;
  private final boolean last;
  private final byte separator;
  private final long separators;
  private int position;
  private long line;
  private int[] bounds = new int[64];
  private int count;
  private int quoted;
  private int lineBreaks;
  private final BitSet escaped = new BitSet();

  /**
   * @param last whether the file ends at {@code limit}
   * @param line the number of the line at {@code position}
   */
  CsvCursor(byte[] data, int position, int limit, boolean last, char separator, long line) {
    this.data = data;
    this.position = position;
    this.limit = limit;
    this.last = last;
    this.separator = (byte) separator;
    this.separators = ONES * separator;
    this.line = line;
    data[limit] = '\n';
  }

  /** Moves over the next record, unless the buffer does not hold all of it. */
  boolean next() {
    if (position >= limit) {
      return false;
    }
    count = 0;
    quoted = 0;
    lineBreaks = 0;
    escaped.clear();
    int end = plainCells();
    while (end < position || data[end] == separator) {
      int start = end + 1;
      end = data[start] > '"' ? bareCell(start) : unusualCell(start);
      if (end == INCOMPLETE) {
        return false;
      }
    }
    if (!last && end + 1 >= limit) {
      return false;
    }
    position = Math.min(limit, data[end] == '\r' && data[end + 1] == '\n' ? end + 2 : end + 1);
    line += lineBreaks + 1;
    for (int cell = escaped.nextSetBit(0); cell >= 0; cell = escaped.nextSetBit(cell + 1)) {
      unescape(cell);
    }
    return true;
  }

  /** Where the record after this one starts. */
  int position() {
    return position;
  }

  /** The line on which the record after this one starts. */
  long line() {
    return line;
  }

  int count() {
    return count;
  }

  int start(int cell) {
    return bounds[2 * cell];
  }

  /** This is 0 for a cell with nothing in it, not even quotes. */
  int end(int cell) {
    return bounds[2 * cell + 1];
  }

  /** How many cells there are up to the last that is not empty. */
  int filledCount() {
    int filled = count;
    while (filled > 0 && start(filled - 1) == end(filled - 1)) {
      filled--;
    }
    return filled;
  }

  String text(int cell) {
    return new String(data, start(cell), end(cell) - start(cell), StandardCharsets.UTF_8);
  }

  boolean startsWith(char letter) {
    return end(0) > 0 && data[start(0)] == letter;
  }

  /** For tables in which a run of separators is one. */
  void dropEmptyCells() {
    int cells = count;
    count = 0;
    for (int cell = 0; cell < cells; cell++) {
      if (end(cell) > 0) {
        add(start(cell), end(cell));
      }
    }
  }

  int quotedCount() {
    return quoted;
  }

  /**
   * Takes cells for as long as they are neither quoted nor padded, and returns where the last one
   * stopped. The breaks of 64 bytes are found at once, so that no cell waits for the one before it.
   */
  private int plainCells() {
    int start = position;
    int base = start;
    int next = 0;
    for (long breaks = breaksFrom(base); next < bounds.length; breaks &= breaks - 1) {
      while (breaks == 0) {
        base += Long.SIZE;
        breaks = breaksFrom(base);
      }
      int stop = base + Long.numberOfTrailingZeros(breaks);
      boolean isEmpty = stop == start;
      if (!isBreak(data[stop])
          || (!isEmpty && ((data[start] & 0xff) <= '"' || (data[stop - 1] & 0xff) <= ' '))) {
        break;
      }
      bounds[next++] = isEmpty ? 0 : start;
      bounds[next++] = isEmpty ? 0 : stop;
      start = stop + 1;
      if (data[stop] != separator) {
        break;
      }
    }
    count = next / 2;
    return start - 1;
  }

  /** A bit for each of the next 64 bytes that is the separator or a control character. */
  private long breaksFrom(int from) {
    long breaks = 0;
    for (int at = 0; at < Long.SIZE; at += Long.BYTES) {
      // The product gathers the top bit of each byte in its top byte.
      breaks |= ((breaksIn(EightBytes.at(data, from + at)) * 0x0002_0408_1020_4081L) >>> 56) << at;
    }
    return breaks;
  }

  private long breaksIn(long word) {
    long low = word & (ONES * 0x7f);
    long others = (low ^ separators) + ONES * 0x7f;
    long printable = low + ONES * (0x7f - '\r');
    return ~((others & printable) | word) & (ONES << 7);
  }

  private int bareCell(int start) {
    int stop = nextBreak(start);
    int end = stop;
    while (end > start && isBlank(data[end - 1])) {
      end--;
    }
    if (end == start) {
      add(0, 0);
    } else {
      add(start, end);
    }
    return stop;
  }

  /** A cell that may be padded or quoted. */
  private int unusualCell(int from) {
    int start = skipBlanks(from);
    return data[start] == '"' ? quotedCell(start) : bareCell(start);
  }

  private int quotedCell(int open) {
    int breaks = 0;
    boolean doubled = false;
    int close = open + 1;
    for (; close < limit; close++) {
      byte letter = data[close];
      if (letter == '"') {
        if (data[close + 1] != '"') {
          break;
        }
        doubled = true;
        close++;
      } else if (letter == '\n' || (letter == '\r' && data[close + 1] != '\n')) {
        breaks++;
      }
    }
    if (close >= limit) {
      if (last) {
        throw new Refusal(Refusals.line(line + lineBreaks), "a quote opens and is never closed");
      }
      return INCOMPLETE;
    }
    int stop = skipBlanks(close + 1);
    if (!isBreak(data[stop])) {
      // As in "GET /" 200, the quotes do not enclose the cell, so they are part of its text.
      return bareCell(open);
    }
    escaped.set(count, doubled);
    quoted++;
    lineBreaks += breaks;
    add(open + 1, close);
    return stop;
  }

  /** The next separator or line end, found eight bytes at a time. */
  private int nextBreak(int from) {
    int at = from;
    while (true) {
      long found = breaksIn(EightBytes.at(data, at));
      if (found == 0) {
        at += Long.BYTES;
      } else {
        at += Long.numberOfTrailingZeros(found) >>> 3;
        if (isBreak(data[at])) {
          return at;
        }
        at++;
      }
    }
  }

  private int skipBlanks(int from) {
    int at = from;
    while (isBlank(data[at])) {
      at++;
    }
    return at;
  }

  private boolean isBlank(byte letter) {
    return (letter == ' ' || letter == '\t') && letter != separator;
  }

  private boolean isBreak(byte letter) {
    return letter == separator || letter == '\n' || letter == '\r';
  }

  private void add(int start, int end) {
    if (2 * count == bounds.length) {
      if (count >= MAX_CELLS) {
        throw Refusal.tooManyColumns(Refusals.line(line));
      }
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * count] = start;
    bounds[2 * count++ + 1] = end;
  }

  /** Halves doubled quotes in place, which is safe once the record is known to be whole. */
  private void unescape(int cell) {
    int to = start(cell);
    for (int from = to; from < end(cell); from += data[to++] == '"' ? 2 : 1) {
      data[to] = data[from];
    }
    bounds[2 * cell + 1] = to;
  }
}
