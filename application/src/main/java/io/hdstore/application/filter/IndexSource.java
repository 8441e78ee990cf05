package io.hdstore.application.filter;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashSet;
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
  record Page(Set<Long> current, List<BlockCopy> added) {
    /**
     * @param blocks the oldest first
     */
    public static Page of(Schema dataset, List<Block> blocks, Set<Long> known) {
      Set<Long> current = new HashSet<>();
      List<BlockCopy> added = new ArrayList<>();
      long bytes = 0;
      for (Block block : blocks.reversed()) {
        if (block.id() != Block.NO_ID
            && current.add(block.id())
            && !known.contains(block.id())
            && bytes < PAGE_BYTES) {
          added.add(BlockCopy.of(dataset, block));
          bytes += added.getLast().indexBytes() + block.header().toBytes().length;
        }
      }
      return new Page(current, added);
    }
  }

  String name();

  Page indexes(Schema dataset, Set<Long> known);
}
