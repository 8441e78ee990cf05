package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of segment files and side files. */
public final class SegmentFolder {
  private static final Pattern NAME = Pattern.compile("([0-9a-f]{16})\\.(?:seg|side)(\\.tmp)?");

  private final Path path;
  private final IndexCache indexes;

  public SegmentFolder(Path path, long indexCacheBytes) {
    this.path = path;
    this.indexes = new IndexCache(indexCacheBytes);
    Disk.createFolder(path);
  }

  public boolean isEmpty() {
    return Disk.list(path).isEmpty();
  }

  /** Removes what unfinished writes and merges left behind. */
  public void deleteAllBut(Set<Long> ids) {
    for (Path file : Disk.list(path)) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (name.matches()
          && (name.group(2) != null
              || !ids.contains(HexFormat.fromHexDigitsToLong(name.group(1))))) {
        Disk.delete(file);
      }
    }
  }

  public void delete(List<SegmentInfo> segments) {
    segments.forEach(segment -> delete(segment.id()));
  }

  private void delete(long id) {
    Disk.delete(segmentFile(id));
    Disk.delete(sideFile(id));
  }

  void sync() {
    Disk.syncFolder(path);
  }

  IndexCache indexes() {
    return indexes;
  }

  Path segmentFile(long id) {
    return path.resolve(HexFormat.of().toHexDigits(id) + ".seg");
  }

  Path sideFile(long id) {
    return path.resolve(HexFormat.of().toHexDigits(id) + ".side");
  }
}
