package io.hdstore.application.store;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** Every dataset as it was at one moment. Its blocks can be read until it is closed. */
public interface Snapshot extends AutoCloseable {
  /**
   * The dataset's blocks, roughly in batch order. Their bounds may overlap.
   *
   * @throws HdException if the snapshot has no such dataset, or one of its files is damaged
   */
  List<Block> blocks(Schema dataset);

  /** The same blocks in groups, of which a scan opens only those that it needs. */
  default List<BlockGroup> groups(Schema dataset) {
    return List.of(BlockGroup.of(blocks(dataset)));
  }

  @Override
  void close();
}
