package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The folder of segment files and side files. */
public final class SegmentFolder {
  /** Its name in a data folder, and in a backup. */
  public static final String FOLDER = "segments";

  private static final Pattern NAME = Pattern.compile("([0-9a-f]{16})\\.(?:seg|side)(\\.tmp)?");

  private final Path path;
  private final IndexCache indexes;
  private final InstantSource clock;

  public SegmentFolder(Path path, long indexCacheBytes, InstantSource clock) {
    this.path = path;
    this.indexes = new IndexCache(indexCacheBytes);
    this.clock = clock;
    Disk.createFolder(path);
  }

  /** The names of a segment's two files, the side file last. */
  public static List<String> namesOf(SegmentInfo segment) {
    return List.of(name(segment.id(), ".seg"), name(segment.side().id(), ".side"));
  }

  private static String name(long id, String ending) {
    return HexFormat.of().toHexDigits(id) + ending;
  }

  /** The ID in the name of a segment file or a side file. */
  public static OptionalLong idOf(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    return name.matches() && name.group(2) == null
        ? OptionalLong.of(HexFormat.fromHexDigitsToLong(name.group(1)))
        : OptionalLong.empty();
  }

  public static boolean isSide(Path file) {
    return file.toString().endsWith(".side");
  }

  /** Checks every byte of a segment file or a side file. */
  public static void verify(Path file, MemorySegment content) {
    FileKind kind = isSide(file) ? FileKind.SIDE : FileKind.SEGMENT;
    for (ChunkDirectory group :
        ChunkDirectory.groups(file, content, kind, idOf(file).orElseThrow())) {
      group.verifyAll();
      group.blocks().forEach(ChunkDirectory::verifyAll);
    }
  }

  public boolean isEmpty() {
    return Disk.list(path).isEmpty();
  }

  /** Removes what unfinished writes and merges left behind. */
  public static void deleteAllBut(Path path, Set<String> names) {
    for (Path file : Disk.list(path)) {
      Matcher name = NAME.matcher(file.getFileName().toString());
      if (name.matches() && !names.contains(name.group())) {
        Disk.delete(file);
      }
    }
  }

  public void delete(List<SegmentInfo> segments) {
    for (SegmentInfo segment : segments) {
      Disk.delete(segmentFile(segment.id()));
      delete(segment.side());
    }
  }

  public void delete(SideInfo side) {
    Disk.delete(sideFile(side.id()));
  }

  /** The time in Unix seconds. */
  public long now() {
    return clock.instant().getEpochSecond();
  }

  void sync() {
    Disk.syncFolder(path);
  }

  IndexCache indexes() {
    return indexes;
  }

  Path segmentFile(long id) {
    return path.resolve(name(id, ".seg"));
  }

  Path sideFile(long id) {
    return path.resolve(name(id, ".side"));
  }
}
