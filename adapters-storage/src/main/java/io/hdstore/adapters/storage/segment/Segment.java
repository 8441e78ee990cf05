package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A committed segment. It is mapped when first read, and unmapped when its last holder lets go. */
public final class Segment {
  private final SegmentFolder folder;
  private final Schema dataset;
  private final SegmentInfo info;
  private final AtomicInteger holders = new AtomicInteger();
  private @Nullable Arena arena;
  private List<StoredGroup> groups = List.of();
  private boolean replaced;
  private @Nullable Segment successor;

  public Segment(SegmentFolder folder, Schema dataset, SegmentInfo info) {
    this.folder = folder;
    this.dataset = dataset;
    this.info = info;
  }

  public SegmentInfo info() {
    return info;
  }

  /** The groups of blocks, for a caller that holds the segment. */
  public List<? extends BlockGroup> groups() {
    return open();
  }

  /** The blocks, for a caller that holds the segment. */
  public List<Block> blocks() {
    return BlockGroup.blocksOf(open());
  }

  @SuppressWarnings("MustBeClosedChecker") // The last release closes the arena.
  synchronized List<StoredGroup> open() {
    if (arena == null) {
      Arena opened = Arena.ofShared();
      try {
        groups = map(opened);
      } catch (RuntimeException e) {
        opened.close();
        throw e;
      }
      arena = opened;
    }
    return groups;
  }

  public void hold() {
    holders.incrementAndGet();
  }

  public void release() {
    if (holders.decrementAndGet() == 0) {
      dispose();
    }
  }

  /** Notes that the catalog no longer names the segment, so that its last release deletes it. */
  public synchronized void markReplaced() {
    replaced = true;
  }

  /** The same data with another side file, to take this one's place in the catalog. */
  public Segment with(Schema newer, SideInfo side) {
    return new Segment(folder, newer, info.with(side));
  }

  /**
   * Notes that the catalog names the other in its place. The last release then deletes only the
   * side file, and until then holds the other, which owns the data file.
   */
  public synchronized void markSucceededBy(Segment other) {
    other.hold();
    successor = other;
  }

  private synchronized void dispose() {
    if (arena != null) {
      groups.forEach(group -> group.forget(dataset.fields()));
      arena.close();
    }
    if (replaced) {
      folder.delete(List.of(info));
    } else if (successor != null) {
      folder.delete(info.side());
      successor.release();
    }
  }

  private List<StoredGroup> map(Arena into) {
    List<DataGroup> data = DataGroup.map(folder.segmentFile(info.id()), info.id(), into);
    long sideId = info.side().id();
    SideFile side =
        new SideFile(
            folder.sideFile(sideId), sideId, dataset.indexedAs(info.side().settings()), data, into);
    return IntStream.range(0, data.size())
        .mapToObj(i -> new StoredGroup(sideId, data.get(i), side, i, folder.indexes()))
        .toList();
  }
}
