package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;

/**
 * The free space under a folder. Writes stop short of a margin, in which deletes can still rewrite
 * a segment. If another program takes that too, a small reserve file gives way to a new catalog.
 */
final class Room {
  private static final int RESERVE_BYTES = 256 << 10;
  private static final long LEAST_MARGIN = 64 << 20;

  /** A small disk gives up at most one part in this many. */
  private static final int MARGIN_SHARE = 8;

  private final Path folder;
  private final Path reserve;
  private final ToLongFunction<Path> freeSpace;
  private final long mostMargin;
  private volatile long largestSegment;
  private volatile boolean reserved;

  Room(Path folder, ToLongFunction<Path> freeSpace) {
    this.folder = folder;
    this.reserve = folder.resolve("hdstore.reserve");
    this.freeSpace = freeSpace;
    this.mostMargin = folder.toFile().getTotalSpace() / MARGIN_SHARE;
    this.reserved = reserve.toFile().length() == RESERVE_BYTES;
    if (reserved && free() < RESERVE_BYTES) {
      // A service must be able to start, and it writes a small file of its own.
      releaseReserve();
    }
  }

  long free() {
    return freeSpace.applyAsLong(folder);
  }

  /** Whether this much can be written before the margin begins. */
  boolean has(long bytes) {
    return free() - bytes >= margin();
  }

  void checkForWrite() {
    if (!has(0)) {
      throw new HdException(
          ErrorCode.DISK_FULL,
          ("Cannot write to %s: the disk is full. %,d bytes are free, and %,d are kept for deletes."
                  + " Free some space, delete records or set a retention")
              .formatted(folder, free(), margin()));
    }
    if (!reserved) {
      makeReserve();
    }
  }

  void fitMarginTo(long segmentBytes) {
    largestSegment = segmentBytes;
  }

  synchronized void releaseReserve() {
    Disk.delete(reserve);
    reserved = false;
  }

  private long margin() {
    return Math.min(mostMargin, LEAST_MARGIN + largestSegment);
  }

  private synchronized void makeReserve() {
    if (!reserved && has(RESERVE_BYTES)) {
      // A file system that compresses would give zeros no room.
      byte[] noise = new byte[RESERVE_BYTES];
      ThreadLocalRandom.current().nextBytes(noise);
      Disk.replace(reserve, noise);
      reserved = true;
    }
  }
}
