package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.block.GroupIndexes;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import java.lang.foreign.Arena;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One segment while it is written: its two files, and the bounds of its blocks. */
final class SegmentOutput {
  /** Random IDs need no counter, and a file of one folder cannot pass for a file of another. */
  private static final SecureRandom IDS = new SecureRandom();

  /** From this many blocks on, the outer ones do not count for a segment's range. */
  private static final int ENOUGH_BLOCKS = 4;

  private final long id = IDS.nextLong();
  private final SegmentFolder folder;
  private final Schema dataset;
  private final ChunkFileWriter data;
  private final ChunkFileWriter side;
  private final List<Value> lows = new ArrayList<>();
  private final List<Value> highs = new ArrayList<>();
  private Extent extent = Extent.NONE;
  private long rows;
  private long weight;

  SegmentOutput(SegmentFolder folder, Schema dataset) {
    this.folder = folder;
    this.dataset = dataset;
    data = new ChunkFileWriter(folder.segmentFile(id), FileKind.SEGMENT, id);
    try {
      side = new ChunkFileWriter(folder.sideFile(id), FileKind.SIDE, id);
    } catch (HdException e) {
      data.discard();
      throw e;
    }
  }

  long weight() {
    return weight;
  }

  void addWeight(long more) {
    weight += more;
  }

  void add(EncodedBlock block) {
    data.add(block.header(), block.chunks());
    side.add(block.header(), block.chunks());
    rows += block.header().rows();
    extent = extent.union(Extent.of(dataset, block.header()));
    ColumnBounds bounds = block.header().bounds(dataset.batchField());
    lows.add(Batches.startOf(dataset, Objects.requireNonNull(bounds.min())));
    highs.add(Batches.startOf(dataset, Objects.requireNonNull(bounds.max())));
  }

  SegmentInfo finish() {
    long dataBytes = data.finish(_ -> Map.of());
    long sideBytes = finishSide();
    Collections.sort(lows);
    Collections.sort(highs);
    // A few very late or early records must not make a whole segment look out of order.
    int outer = lows.size() >= ENOUGH_BLOCKS ? Math.max(1, lows.size() / 8) : 0;
    return new SegmentInfo(
        id,
        weight,
        lows.get(outer),
        highs.get(highs.size() - 1 - outer),
        rows,
        dataBytes + sideBytes,
        folder.now(),
        extent,
        new SideInfo(id, sideBytes, dataset.indexes()));
  }

  void syncAndClose() {
    data.syncAndClose();
    side.syncAndClose();
  }

  void discard() {
    data.discard();
    side.discard();
  }

  /** The indexes of groups are made from the finished data file, so no block waits in memory. */
  private long finishSide() {
    if (!GroupIndexes.suit(lows.size(), (int) Math.min(rows, Integer.MAX_VALUE))) {
      return side.finish(_ -> Map.of());
    }
    try (Arena arena = Arena.ofConfined()) {
      List<DataGroup> groups = DataGroup.map(folder.segmentFile(id), id, arena);
      return side.finish(group -> GroupIndexes.write(dataset, groups.get(group)));
    }
  }
}
