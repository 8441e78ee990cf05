package io.hdstore.application.follow;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a command knows of a file, which the loader cannot see from where it runs.
 *
 * @param place a hash of the host and the path; 0 for a pipe, or whatever else has neither
 * @param inode a hash that stays the same when the file is renamed; 0 for a pipe
 * @param stamp a hash that any change of the file alters; 0 if that is not certain
 * @param changedAt when it last changed, on any scale that keeps the order
 * @param size the length at which its ending was judged; negative for any
 * @param former the hash of the first record that was last seen in this place; 0 for none
 * @param restores whether the file's deleted records are added again
 * @param excerpt null for a whole file
 */
public record Origin(
    long place,
    long inode,
    long stamp,
    long changedAt,
    long size,
    Ending ending,
    long former,
    boolean restores,
    OnChange onChange,
    @Nullable Excerpt excerpt) {
  public static final Origin UNKNOWN = unknown(OnChange.REPORT);

  /**
   * Says that what is loaded has only the opening of the file, and then its new records.
   *
   * @param after how many rows the file had before the new ones
   * @param repeated how many records the opening holds, which are not loaded again
   */
  public record Excerpt(long after, int repeated) {}

  public Origin {
    Objects.requireNonNull(ending, "it has no ending");
    Objects.requireNonNull(onChange, "it has no onChange");
  }

  public static Origin unknown(OnChange onChange) {
    return new Origin(0, 0, 0, 0, -1, Ending.FINISHED, 0, true, onChange, null);
  }

  /** The origin of an excerpt of this length, from the file with this first record. */
  public Origin of(Excerpt part, long bytes, long first) {
    return new Origin(place, inode, stamp, changedAt, bytes, ending, first, false, onChange, part);
  }
}
