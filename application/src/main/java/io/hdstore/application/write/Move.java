package io.hdstore.application.write;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;

/**
 * Says that a write takes a source of records, such as a file or a Kafka partition, onward from a
 * position. The new position commits with the records, and only if the source is still at the old.
 *
 * @param from the mark of the old position, or {@link #START}
 * @param replay whether the write begins with all the records of the source's earlier writes, in
 *     their order. Of those, only the ones that have been deleted are added
 * @param present how many first records of a new source are in the dataset by another way. They are
 *     not added, and a later replay brings back those that have been deleted by then
 */
public record Move(String source, String from, boolean replay, long present) {
  /** The mark of a source that the ledger does not know. */
  public static final String START = "";

  public static final int MAX_MARK_LENGTH = 2048;

  public Move {
    WriteRequest.checkText("A source's name", source, Write.MAX_ID_LENGTH);
    if (!from.equals(START)) {
      checkMark(from);
    }
    if (present < 0 || (present > 0 && !from.equals(START))) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "Only a new source may have records present");
    }
  }

  public Move(String source, String from) {
    this(source, from, false, 0);
  }

  public static void checkMark(String mark) {
    WriteRequest.checkText("A position's mark", mark, MAX_MARK_LENGTH);
  }

  /** For a caller that names a new position in a write that has no move. */
  public static HdException absent() {
    return new HdException(ErrorCode.INVALID_REQUEST, "The write moves no source");
  }

  public HdException conflict() {
    return new HdException(
        ErrorCode.POSITION_CONFLICT,
        "Nothing was added, since %s is no longer where the write began. Read its position again"
            .formatted(source));
  }
}
