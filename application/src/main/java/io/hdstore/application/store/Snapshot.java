package io.hdstore.application.store;

import io.hdstore.domain.block.Block;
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

  @Override
  void close();
}
