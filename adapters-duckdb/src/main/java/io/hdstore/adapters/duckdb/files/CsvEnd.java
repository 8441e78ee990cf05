package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.follow.Ending;
import io.hdstore.application.follow.Finish;
import io.hdstore.application.load.Refusal;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What becomes of the bytes after a table's last line end.
 *
 * @param limit where the records that are to be read end
 * @param line the number of the line that is left out, if one is
 */
record CsvEnd(int limit, Finish finish, long line) {
  /**
   * @param data the rest of the file, from the start of a record
   * @param line that record's
   */
  static CsvEnd of(byte[] data, int limit, long line, CsvHeader header, Ending ending) {
    boolean endsALine = limit == 0 || isLineEnd(data[limit - 1]);
    if (ending != Ending.OPEN && (endsALine || !ending.mayCutText())) {
      return new CsvEnd(limit, endsALine ? Finish.CLEAN : Finish.UNENDED, 0);
    }
    // A cursor changes what it reads, and passes a line end only if it sees a byte after it.
    byte[] copy = Arrays.copyOf(data, limit + 1 + CsvCursor.SLACK);
    copy[limit] = '\n';
    CsvCursor lines =
        new CsvCursor(copy, 0, endsALine ? limit + 1 : limit, false, header.separator(), line);
    int rest = 0;
    while (lines.next()) {
      rest = lines.position();
    }
    if (rest >= limit) {
      return new CsvEnd(limit, Finish.CLEAN, 0);
    }
    return ending == Ending.OPEN || isShort(copy, rest, limit, header)
        ? new CsvEnd(rest, Finish.CUT, lines.line())
        : new CsvEnd(limit, Finish.UNENDED, 0);
  }

  /** A quote that is left open over several lines is more likely a fault, and is left to be one. */
  private static boolean isShort(byte[] data, int from, int limit, CsvHeader header) {
    CsvCursor last = new CsvCursor(data, from, limit, true, header.separator(), 0);
    try {
      return last.next() && last.filledCount() > 0 && last.count() < header.names().size();
    } catch (Refusal openQuote) {
      return IntStream.range(from, limit).noneMatch(at -> isLineEnd(data[at]));
    }
  }

  private static boolean isLineEnd(byte letter) {
    return letter == '\n' || letter == '\r';
  }
}
