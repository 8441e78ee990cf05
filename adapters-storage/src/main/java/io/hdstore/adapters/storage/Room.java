package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.ToLongFunction;

/**
 * The free space under a folder. Writes stop short of a margin, in which deletes can still rewrite
 * a segment. If another program takes that too, a small reserve file gives way to a new catalog.
 */
final class Room {
  private static final int RESERVE_BYTES = 256 << 10;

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
  private volatile boolean reserved;

  Room(Path folder, ToLongFunction<Path> freeSpace) {
    this.folder = folder;
    this.reserve = folder.resolve("hdstore.reserve");
    this.freeSpace = freeSpace;
    this.mostMargin = folder.toFile().getTotalSpace() / MARGIN_SHARE;
    long length = reserve.toFile().length();
    this.reserved = length == RESERVE_BYTES;
    if (length > RESERVE_BYTES / 2 && free() < START_BYTES) {
      reserved = false;
      try (RandomAccessFile file = new RandomAccessFile(reserve.toFile(), "rw")) {
        file.setLength(length - START_BYTES);
      } catch (IOException e) {
        throw Disk.failed("shorten", reserve, e);
      }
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
    keepReserve();
  }

  /** Makes the reserve file if it is missing and there is room for it. */
  void keepReserve() {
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
    if (!reserved && free() >= 2 * RESERVE_BYTES) {
      // A file system that compresses would give zeros no room.
      byte[] noise = new byte[RESERVE_BYTES];
      ThreadLocalRandom.current().nextBytes(noise);
      try {
        Disk.replace(reserve, noise);
        reserved = true;
      } catch (HdException e) {
        // Another program took the room first. The next write or delete tries again.
      }
    }
  }
}
