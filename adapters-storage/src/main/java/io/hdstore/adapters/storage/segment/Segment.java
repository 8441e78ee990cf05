package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A committed segment. It is mapped when first read, and unmapped when its last holder lets go. */
public final class Segment {
  private final SegmentFolder folder;
  private final Schema dataset;
  private final SegmentInfo info;
  private Mapping mapping = new Mapping();
  private int holders;
  private @Nullable Boolean cold;
  private boolean replaced;
  private @Nullable Runnable releaseSuccessor;

  /** The segment's files in memory. An eviction starts another, and holders keep the old one. */
  private final class Mapping {
    @Nullable Arena arena;
    List<StoredGroup> groups = List.of();
    int holders;
    long lingeringBytes;

    void close() {
      if (arena != null) {
        groups.forEach(group -> group.forget(dataset.fields()));
        arena.close();
        arena = null;
      }
      folder.addLingering(-lingeringBytes);
      lingeringBytes = 0;
    }
  }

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
    if (mapping.arena == null) {
      Arena opened = Arena.ofShared();
      try {
        mapping.groups = map(opened);
      } catch (RuntimeException e) {
        opened.close();
        throw e;
      }
      mapping.arena = opened;
    }
    return mapping.groups;
  }

  /** Keeps the segment readable until the result is run. */
  public synchronized Runnable hold() {
    Mapping held = mapping;
    held.holders++;
    holders++;
    return () -> release(held);
  }

  /** Whether its data lies only in the object store. */
  public synchronized boolean isCold() {
    if (cold == null) {
      cold = folder.isCold(info.id());
    }
    return cold;
  }

  /** Deletes the data file, which the object store must have. Groups that are open stay valid. */
  public synchronized void evict() {
    if (holders > 0 && !isCold()) {
      Disk.delete(folder.segmentFile(info.id()));
      if (mapping.arena != null) {
        mapping.lingeringBytes = info.bytes() - info.side().bytes();
        folder.addLingering(mapping.lingeringBytes);
      }
      mapping = new Mapping();
      cold = true;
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
    releaseSuccessor = other.hold();
  }

  private synchronized void release(Mapping held) {
    if (--held.holders == 0 && !held.equals(mapping)) {
      held.close();
    }
    if (--holders == 0) {
      dispose();
    }
  }

  private void dispose() {
    mapping.close();
    if (replaced) {
      folder.delete(List.of(info));
    } else if (releaseSuccessor != null) {
      folder.delete(info.side());
      releaseSuccessor.run();
    }
  }

  private List<StoredGroup> map(Arena into) {
    List<DataGroup> data = folder.map(info.id(), into);
    long sideId = info.side().id();
    SideFile side =
        new SideFile(
            folder.sideFile(sideId), sideId, dataset.indexedAs(info.side().settings()), data, into);
    return IntStream.range(0, data.size())
        .mapToObj(i -> new StoredGroup(sideId, data.get(i), side, i, folder.indexes()))
        .toList();
  }
}
