package io.hdstore.application.load;

import java.util.List;

/**
 * Where a plain text file can be taken up again. Its opening and whatever follows its end make an
 * excerpt, which reads as a file of the same kind.
 *
 * @param opening the parts that later records need, such as a header. A line break joins them
 * @param records how many records those parts hold
 * @param end the offset after the last whole record
 */
public record Bookmark(List<Span> opening, int records, long end) {
  public record Span(long from, long to) {}
}
