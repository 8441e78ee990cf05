package io.hdstore.adapters.storage.bucket;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.ColdStore;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The pieces of cold segments that were used last, a file for each. A reader gets a checked copy,
 * so a file can go at any time, and none needs a sync.
 */
public final class PieceCache {
  public static final String FOLDER = "cache";

  private static final Pattern NAME =
      Pattern.compile("([0-9a-f]{16})-([0-9a-f]{16})-([0-9a-f]{8})");

  /** What a file counts for at least. It bounds their number, and the heap for the list of them. */
  private static final int LEAST_BYTES = 16 << 10;

  private static final int DISK_BLOCK = 4096;

  private final Path folder;
  private @Nullable Set<Key> leastRecentFirst;
  private long bytes;
  private long limit;

  private record Key(long segment, long position, int length) {
    Key(long segment, ColdStore.Piece piece) {
      this(segment, piece.position(), piece.length());
    }

    long weight() {
      return Math.max(LEAST_BYTES, Math.ceilDiv(length, DISK_BLOCK) * (long) DISK_BLOCK);
    }
  }

  public PieceCache(Path dataFolder) {
    folder = dataFolder.resolve(FOLDER);
  }

  public synchronized long bytes() {
    var _ = keys();
    return bytes;
  }

  public synchronized void limitTo(long most) {
    limit = most;
    if (leastRecentFirst != null) {
      shrink();
    }
  }

  /** Drops the pieces of all other segments. */
  public synchronized void keepOnly(LongPredicate segment) {
    keys().stream().filter(key -> !segment.test(key.segment())).toList().forEach(this::remove);
  }

  synchronized boolean has(long segment, ColdStore.Piece piece) {
    return keys().contains(new Key(segment, piece));
  }

  @Nullable MemorySegment get(long segment, ColdStore.Piece piece) {
    Key key = new Key(segment, piece);
    if (!touch(key)) {
      return null;
    }
    try {
      MemorySegment content = Disk.read(fileOf(key));
      if (content.byteSize() == piece.length() && Frames.checksum(content) == piece.checksum()) {
        return content;
      }
    } catch (HdException gone) {
      // It is fetched again.
    }
    remove(key);
    return null;
  }

  synchronized void put(long segment, ColdStore.Piece piece, MemorySegment content) {
    Key key = new Key(segment, piece);
    if (key.weight() > limit || !keys().add(key)) {
      return;
    }
    bytes += key.weight();
    shrink();
    try {
      Files.write(fileOf(key), content.toArray(ValueLayout.JAVA_BYTE));
    } catch (IOException full) {
      remove(key);
    }
  }

  private synchronized boolean touch(Key key) {
    return keys().remove(key) && keys().add(key);
  }

  private synchronized void remove(Key key) {
    if (keys().remove(key)) {
      bytes -= key.weight();
      Disk.delete(fileOf(key));
    }
  }

  private void shrink() {
    while (bytes > limit) {
      remove(keys().iterator().next());
    }
  }

  /** What an earlier process left is listed at the first use. */
  private Set<Key> keys() {
    if (leastRecentFirst == null) {
      Disk.createFolder(folder);
      leastRecentFirst = new LinkedHashSet<>();
      for (Path file : Disk.list(folder)) {
        Matcher name = NAME.matcher(file.getFileName().toString());
        if (name.matches()) {
          Key key =
              new Key(
                  HexFormat.fromHexDigitsToLong(name.group(1)),
                  HexFormat.fromHexDigitsToLong(name.group(2)),
                  HexFormat.fromHexDigits(name.group(3)));
          leastRecentFirst.add(key);
          bytes += key.weight();
        }
      }
    }
    return leastRecentFirst;
  }

  private Path fileOf(Key key) {
    return folder.resolve("%016x-%016x-%08x".formatted(key.segment, key.position, key.length));
  }
}
