package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.bucket.Bucket;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Keeps the data that the bucket has too within its share of the disk. Whole segments and fetched
 * pieces may each take what the other leaves, and have a right to half.
 */
final class Evictor {
  /** The room that the cache leaves for writes, beyond the disk's margin. */
  private static final long LEFT_FREE = 256L << 20;

  private final Versions versions;
  private final SegmentFolder segments;
  private final Bucket bucket;
  private final Room room;
  private final long limit;
  private volatile long wholeBytes;

  /**
   * @param age where the segment lies in its dataset, from 1 for the oldest down to 0
   */
  private record Whole(Segment segment, long bytes, double age) {}

  Evictor(Versions versions, SegmentFolder segments, Bucket bucket, Room room, long limit) {
    this.versions = versions;
    this.segments = segments;
    this.bucket = bucket;
    this.room = room;
    this.limit = limit;
  }

  long cachedBytes() {
    return wholeBytes + bucket.cache().bytes();
  }

  synchronized void run() {
    List<Whole> uploaded = uploaded();
    long whole = uploaded.stream().mapToLong(Whole::bytes).sum();
    long pieces = bucket.cache().bytes();
    long onDisk = whole + pieces + segments.lingeringBytes();
    long budget = Math.max(0, onDisk + Math.min(limit - onDisk, room.spare() - LEFT_FREE));
    List<Segment> evicted = new ArrayList<>();
    for (Whole oldest : uploaded) {
      if (whole + Math.min(pieces, budget / 2) > budget) {
        evicted.add(oldest.segment());
        whole -= oldest.bytes();
      }
    }
    if (!evicted.isEmpty()) {
      segments.sync();
      versions.renew(() -> evicted.forEach(Segment::evict));
    }
    wholeBytes = whole;
    bucket.cache().limitTo(Math.max(budget / 2, budget - whole));
  }

  /** The segments that are both on the disk and in the bucket, oldest first. */
  private List<Whole> uploaded() {
    List<Whole> all = new ArrayList<>();
    for (Dataset dataset : versions.current().generation().datasets()) {
      List<Segment> inOrder = dataset.segments();
      for (int place = 0; place < inOrder.size(); place++) {
        Segment segment = inOrder.get(place);
        SegmentInfo info = segment.info();
        if (!segment.isCold() && bucket.reader().has(info.id())) {
          double age = 1 - (place + 1.0) / inOrder.size();
          all.add(new Whole(segment, info.bytes() - info.side().bytes(), age));
        }
      }
    }
    all.sort(Comparator.comparingDouble(Whole::age).reversed());
    return all;
  }
}
