package io.hdstore.domain.block;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Neighbouring blocks, which a scan can often pass over together without opening any. */
public interface BlockGroup {
  /** Blocks that have nothing above them. */
  static BlockGroup of(List<? extends Block> blocks) {
    record Loose(List<? extends Block> blocks) implements BlockGroup {
      @Override
      public int size() {
        return blocks.size();
      }

      @Override
      public @Nullable Block outline() {
        return null;
      }
    }
    return new Loose(blocks);
  }

  /** Opens all the groups. */
  static List<Block> blocksOf(List<? extends BlockGroup> groups) {
    return groups.stream().<Block>flatMap(group -> group.blocks().stream()).toList();
  }

  /** How many blocks it has. */
  int size();

  /** The bounds and indexes of all the blocks, as if they were one. It has no data. */
  @Nullable Block outline();

  List<? extends Block> blocks();
}
