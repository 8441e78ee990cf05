package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.OpenFile;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;

/**
 * The free space under a folder. Writes stop short of a margin, in which deletes can still rewrite
 * a segment. If another program takes that too, a reserve file gives way: to a new catalog, and
 * where there is a retention also to the rest of a segment that it cuts.
 */
final class Room {
  private static final int LEAST_RESERVE = 256 << 10;

  /** More than both copies of a segment's entry in the catalog take. */
  private static final int ENTRY_BYTES = 512;

  /** For the segments of a log that was not yet worth flushing. */
  private static final int FLUSH_BYTES = 2 << 20;

  /** What the reserve lends to a service that starts on a full disk, for its own small files. */
  private static final int START_BYTES = 64 << 10;

  private static final long LEAST_MARGIN = 64 << 20;

  /** A small disk gives up at most one part in this many. */
  private static final int MARGIN_SHARE = 8;

  private final Path folder;
  private final Path reserve;
  private final ToLongFunction<Path> freeSpace;
  private final long mostMargin;
  private volatile long largestSegment;
  private volatile long wanted = LEAST_RESERVE;
  private volatile long reserved;

  Room(Path folder, ToLongFunction<Path> freeSpace) {
    this.folder = folder;
    this.reserve = folder.resolve("hdstore.reserve");
    this.freeSpace = freeSpace;
    this.mostMargin = folder.toFile().getTotalSpace() / MARGIN_SHARE;
    reserved = reserve.toFile().length();
    if (reserved > LEAST_RESERVE / 2 && free() < START_BYTES) {
      resizeReserve(reserved - START_BYTES);
    }
  }

  long free() {
    return freeSpace.applyAsLong(folder);
  }

  /** Whether this much can be written before the margin begins. */
  boolean has(long bytes) {
    return spare() >= bytes;
  }

  /** The free space beyond the margin. */
  long spare() {
    return free() - margin();
  }

  void checkForWrite() {
    if (!has(0)) {
      throw new HdException(
          ErrorCode.DISK_FULL,
          ("Cannot write to %s: the disk is full. %,d bytes are free, and %,d are kept for deletes."
                  + " Free some space, delete records or set a retention")
              .formatted(folder, free(), margin()));
    }
    if (reserved < LEAST_RESERVE) {
      growReserve(LEAST_RESERVE);
    }
  }

  /** Gives the reserve file the size that it should have, as far as there is room. */
  synchronized void keepReserve() {
    if (reserved < wanted) {
      growReserve(wanted);
    } else if (reserved > 2 * wanted) {
      resizeReserve(wanted);
    }
  }

  void fitTo(Catalog catalog) {
    long largest = 0;
    long forCatalog = 0;
    long forCut = 0;
    for (Catalog.Entry dataset : catalog.datasets()) {
      long bytes = dataset.segments().stream().mapToLong(SegmentInfo::bytes).max().orElse(0);
      largest = Math.max(largest, bytes);
      forCatalog += (long) ENTRY_BYTES * dataset.segments().size();
      if (!dataset.retention().isOff()) {
        forCut = Math.max(forCut, bytes + catalog.ledger().length() + FLUSH_BYTES);
      }
    }
    largestSegment = largest;
    wanted = Math.max(LEAST_RESERVE, Math.min(mostMargin, forCatalog + forCut));
  }

  synchronized void releaseReserve() {
    Disk.delete(reserve);
    reserved = 0;
  }

  private long margin() {
    return Math.min(mostMargin, LEAST_MARGIN + largestSegment);
  }

  private synchronized void growReserve(long most) {
    long length = Math.min(most, reserved + Math.min(most, free() - START_BYTES));
    if (length > reserved) {
      resizeReserve(length);
    }
  }

  private void resizeReserve(long length) {
    try (OpenFile file = OpenFile.of(reserve)) {
      file.truncate(Math.min(length, reserved));
      byte[] noise = new byte[LEAST_RESERVE];
      for (long at = reserved; at < length; at += noise.length) {
        // A file system that compresses would give zeros no room.
        ThreadLocalRandom.current().nextBytes(noise);
        file.write(at, noise, 0, (int) Math.min(noise.length, length - at));
      }
      file.sync();
    } catch (IOException e) {
      // Another program took the room first. The next write or retention check tries again.
    }
    reserved = reserve.toFile().length();
  }
}
