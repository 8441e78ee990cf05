package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.block.Reindexing;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/** Makes one segment from others by copying their blocks, which costs far less than encoding. */
public final class SegmentCopier {
  private SegmentCopier() {}

  /**
   * @param checkpoint runs before each block, and throws to give up
   */
  public static List<SegmentInfo> join(
      SegmentFolder folder, Schema dataset, List<Segment> segments, Runnable checkpoint) {
    return copy(
        folder,
        dataset,
        segments,
        (block, reindexing) -> {
          checkpoint.run();
          return List.of(block.copy(reindexing));
        });
  }

  /** The segment without the selected records, if any others are left. */
  public static List<SegmentInfo> without(
      SegmentFolder folder, Schema dataset, Segment segment, Selection selection) {
    return copy(
        folder,
        dataset,
        List.of(segment),
        (block, reindexing) ->
            switch (selection.shareOf(Extent.of(dataset, block.header()))) {
              case NONE -> List.of(block.copy(reindexing));
              case SOME -> rest(dataset, BlockDecoder.rows(dataset, block), selection);
              case ALL -> List.of();
            });
  }

  /** Bounds are values that occur, so a block that they do not cover has a record left. */
  private static List<EncodedBlock> rest(Schema dataset, Rows rows, Selection selection) {
    BitSet kept = selection.in(dataset, rows);
    kept.flip(0, rows.size());
    return BlockEncoder.plan(
            dataset, List.of(rows.take(kept.stream().toArray(), kept.cardinality())))
        .stream()
        .map(BlockEncoder.Plan::encode)
        .toList();
  }

  private static List<SegmentInfo> copy(
      SegmentFolder folder,
      Schema dataset,
      List<Segment> segments,
      BiFunction<StoredGroup.StoredBlock, Reindexing, List<EncodedBlock>> copier) {
    SegmentSequence output = new SegmentSequence(folder, dataset);
    try {
      for (Segment segment : segments) {
        SegmentInfo info = segment.info();
        Reindexing reindexing = Reindexing.from(info.side().settings(), dataset);
        for (StoredGroup group : segment.open()) {
          for (StoredGroup.StoredBlock block : group.blocks()) {
            for (EncodedBlock copy : copier.apply(block, reindexing)) {
              output.current().add(copy);
              output.current().addWeight(copy.header().rows() * info.weight() / info.rows());
            }
          }
        }
      }
      return output.finish();
    } finally {
      output.discard();
    }
  }
}
