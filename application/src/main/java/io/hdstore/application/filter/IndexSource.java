package io.hdstore.application.filter;

import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Set;

/** The port through which the filter node follows one storage node. */
public interface IndexSource {
  /** About the most bytes of indexes in one answer. */
  int PAGE_BYTES = 2 << 20;

  /**
   * @param current the IDs of all the dataset's blocks that have one
   * @param added the newest of them that were not known, with headers and indexes but no data
   */
  record Page(Set<Long> current, List<BlockCopy> added) {}

  String name();

  Page indexes(Schema dataset, Set<Long> known);
}
