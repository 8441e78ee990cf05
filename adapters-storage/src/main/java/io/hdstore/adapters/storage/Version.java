package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;

/**
 * All that is visible at one moment: the segments, and the writes that are still in the log.
 *
 * @param logBlocks the blocks of {@code logged}, by dataset ID
 */
record Version(Generation generation, List<Logged> logged, Map<String, List<Block>> logBlocks) {
  static Version of(Generation generation, List<Logged> logged) {
    Map<String, List<Block>> logBlocks = new HashMap<>();
    for (Logged entry : logged) {
      logBlocks
          .computeIfAbsent(entry.write().dataset().id(), _ -> new ArrayList<>())
          .addAll(entry.write().blocks());
    }
    return new Version(generation, logged, logBlocks);
  }

  List<Block> blocks(Schema schema) {
    Dataset dataset = generation.named(schema.id());
    List<Block> recent = logBlocks.get(dataset.schema().id());
    return recent == null ? dataset.blocks() : new Joined(dataset.blocks(), recent);
  }

  /** Two lists as one, with no copy. */
  private static final class Joined extends AbstractList<Block> implements RandomAccess {
    private final List<Block> first;
    private final List<Block> second;

    Joined(List<Block> first, List<Block> second) {
      this.first = first;
      this.second = second;
    }

    @Override
    public Block get(int index) {
      return index < first.size() ? first.get(index) : second.get(index - first.size());
    }

    @Override
    public int size() {
      return first.size() + second.size();
    }
  }
}
