package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  List<BlockGroup> groups(Schema schema) {
    Dataset dataset = generation.named(schema.id());
    dataset.checkReadableAs(schema);
    List<Block> recent = logBlocks(dataset);
    if (recent.isEmpty()) {
      return dataset.groups();
    }
    List<BlockGroup> all = new ArrayList<>(dataset.groups());
    all.add(BlockGroup.of(recent));
    return all;
  }

  List<Block> logBlocks(Dataset dataset) {
    return logBlocks.getOrDefault(dataset.schema().id(), List.of());
  }

  /** The records of a dataset, in segments and in the log. */
  long rows(Dataset dataset) {
    return dataset.rows()
        + logBlocks(dataset).stream().mapToLong(block -> block.header().rows()).sum();
  }
}
