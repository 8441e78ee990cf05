package io.hdstore.domain.batch;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Tells the state of a range of batches on one node by the blocks that reach into it. Late data, a
 * merge and a deletion each change those blocks, and so the version.
 */
public final class BatchVersions {
  private BatchVersions() {}

  /** The batches from the block's first to its last. */
  public static Range reach(Schema dataset, Block block) {
    ColumnBounds bounds = block.header().bounds(dataset.batchField());
    Range first = Batches.holding(dataset, Objects.requireNonNull(bounds.min()));
    Range last = Batches.holding(dataset, Objects.requireNonNull(bounds.max()));
    return new Range(first.low(), true, last.high(), last.includesHigh());
  }

  /** The version of each range, unless a block with no ID reaches into it. */
  public static Map<Range, Long> of(
      Schema dataset, ValueSet batches, List<? extends Block> blocks) {
    Map<Range, Long> versions = new LinkedHashMap<>();
    batches.ranges().forEach(range -> versions.put(range, 0L));
    for (Block block : blocks) {
      ColumnBounds bounds = block.header().bounds(dataset.batchField());
      for (Range range :
          batches.rangesBetween(
              Objects.requireNonNull(bounds.min()), Objects.requireNonNull(bounds.max()))) {
        versions.computeIfPresent(
            range, (_, sum) -> block.id() == Block.NO_ID ? null : sum + block.id());
      }
    }
    return versions;
  }
}
