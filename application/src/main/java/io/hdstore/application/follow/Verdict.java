package io.hdstore.application.follow;

import org.jspecify.annotations.Nullable;

/** What a file is to a dataset. */
sealed interface Verdict {
  /**
   * The file continues a lineage, which may be a new one.
   *
   * @param excused how many first rows of a new lineage count as loaded, on the user's word
   */
  record Continues(Lineage lineage, long excused) implements Verdict {
    Continues(Lineage lineage) {
      this(lineage, 0);
    }
  }

  /** The file is an earlier state of a lineage, and has nothing new. */
  record Within(Lineage lineage) implements Verdict {}

  /** The file is still being written, and has not yet reached the end of its lineage. */
  record Behind() implements Verdict {}

  /**
   * Loading the file would double records.
   *
   * @param loaded how many were taken from it before
   * @param longer the lineage of which it may be an earlier copy
   */
  record Changed(long loaded, @Nullable Lineage longer, String reason) implements Verdict {}
}
