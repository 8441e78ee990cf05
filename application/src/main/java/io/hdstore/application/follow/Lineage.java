package io.hdstore.application.follow;

import io.hdstore.application.write.Position;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The records that have been taken from one file, under whichever names and in whichever copies it
 * went on. Its source moves with those records.
 *
 * @param number tells it from other files that have the same first record
 * @param witnesses the hashes of its rows 1, 2, 4, 8 and so on, and then of its last
 * @param began the time of its first record
 * @param endsLines whether its writer has been seen to end each record with a line end
 * @param spelling how it spells numbers and dates, as its loader notes that
 * @param position null until it is in the ledger
 */
record Lineage(
    long first,
    long number,
    Prefix taken,
    List<Long> witnesses,
    long began,
    boolean endsLines,
    int spelling,
    @Nullable Position position) {
  private static final int FIXED = 5;

  static Lineage unwritten(long first, long number) {
    return new Lineage(first, number, Prefix.EMPTY, List.of(), 0, false, 0, null);
  }

  static Lineage read(Position position) {
    long[] mark = Marks.read(position);
    return new Lineage(
        Marks.firstOf(position),
        Marks.numberOf(position),
        new Prefix(mark[0], mark[1]),
        Arrays.stream(mark).skip(FIXED).boxed().toList(),
        mark[2],
        mark[3] != 0,
        (int) mark[4],
        position);
  }

  String mark() {
    return Marks.write(
        LongStream.concat(
            LongStream.of(taken.rows(), taken.digest(), began, endsLines ? 1 : 0, spelling),
            witnesses.stream().mapToLong(Long::longValue)));
  }

  String source() {
    return Marks.source(first, Marks.LINEAGE, number);
  }

  long rows() {
    return taken.rows();
  }

  boolean hasLostRecords() {
    return position != null && position.kept() != Position.Kept.ALL;
  }

  /** Whether all its records have been deleted, so that nothing can double them. */
  boolean isGone() {
    return position != null && position.kept() == Position.Kept.NONE;
  }
}
