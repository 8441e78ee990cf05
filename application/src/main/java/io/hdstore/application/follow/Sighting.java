package io.hdstore.application.follow;

import io.hdstore.application.write.Position;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a file held when it was last read in one place. It lets later loads pass the file over, and
 * tell a file that was changed from another file. Losing one costs only a reading.
 *
 * @param lineage the number of the one that has its records
 * @param cutUnder the ending under which its last record was left out, if it was
 */
record Sighting(
    long first,
    long place,
    long inode,
    long lineage,
    Prefix held,
    long stamp,
    long changedAt,
    @Nullable Ending cutUnder) {
  private static final List<Ending> ENDINGS = List.of(Ending.values());

  static Sighting read(Position position) {
    long[] mark = Marks.read(position);
    return new Sighting(
        Marks.firstOf(position),
        Marks.numberOf(position),
        mark[6],
        mark[0],
        new Prefix(mark[1], mark[2]),
        mark[3],
        mark[4],
        mark[5] < 0 ? null : ENDINGS.get((int) mark[5]));
  }

  String mark() {
    long cut = cutUnder == null ? -1 : ENDINGS.indexOf(cutUnder);
    return Marks.write(
        LongStream.of(lineage, held.rows(), held.digest(), stamp, changedAt, cut, inode));
  }

  String source() {
    return Marks.source(first, Marks.SIGHTING, place);
  }
}
