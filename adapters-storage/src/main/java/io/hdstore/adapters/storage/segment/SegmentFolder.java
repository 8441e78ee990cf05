package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder of segment files, their side files and their stubs. */
public final class SegmentFolder {
  /** Its name in a data folder, and in a backup. */
  public static final String FOLDER = "segments";

  private static final Pattern NAME =
      Pattern.compile("([0-9a-f]{16})\\.(?:seg|side|stub)(\\.tmp)?");

  private final Path path;
  private final IndexCache indexes;
  private final InstantSource clock;
  private final @Nullable ColdStore cold;
  private final AtomicLong lingering = new AtomicLong();

  public SegmentFolder(
      Path path, long indexCacheBytes, InstantSource clock, @Nullable ColdStore cold) {
    this.cold = cold;
    this.path = path;
    this.indexes = new IndexCache(indexCacheBytes);
    this.clock = clock;
    Disk.createFolder(path);
  }

  /** The names of a segment's two files, the side file last. */
  public static List<String> namesOf(SegmentInfo segment) {
    return List.of(name(segment.id(), ".seg"), name(segment.side().id(), ".side"));
  }

  /** The path of a segment file in a data folder. */
  public static String pathOf(long id) {
    return FOLDER + "/" + name(id, ".seg");
  }

  /** The paths in a data folder of a segment's two files and its stub. */
  public static List<String> pathsOf(SegmentInfo segment) {
    return Stream.concat(namesOf(segment).stream(), Stream.of(name(segment.id(), ".stub")))
        .map(name -> FOLDER + "/" + name)
        .toList();
  }

  /** The file that stands in for this segment file while that is in the object store. */
  public static Path stubOf(Path file) {
    return file.resolveSibling(name(idOf(file).orElseThrow(), ".stub"));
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

  public static boolean isData(Path file) {
    return file.toString().endsWith(".seg") && idOf(file).isPresent();
  }

  /** Checks every byte of a segment file, a side file or a stub. */
  public static void verify(Path file, MemorySegment content) {
    FileKind kind = isSide(file) ? FileKind.SIDE : isData(file) ? FileKind.SEGMENT : FileKind.STUB;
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
      if (name.matches() && !names.contains(name.group().replace(".stub", ".seg"))) {
        Disk.delete(file);
      }
    }
  }

  public void delete(List<SegmentInfo> segments) {
    for (SegmentInfo segment : segments) {
      Disk.delete(segmentFile(segment.id()));
      Disk.delete(stubOf(segmentFile(segment.id())));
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

  public void writeStub(long id) {
    StubFile.write(segmentFile(id), id, stubOf(segmentFile(id)));
  }

  /** The room that evicted segments still take, because a snapshot has them mapped. */
  public long lingeringBytes() {
    return lingering.get();
  }

  void addLingering(long bytes) {
    lingering.addAndGet(bytes);
  }

  boolean isCold(long id) {
    return cold != null && Files.notExists(segmentFile(id));
  }

  /** The groups of a segment, from its file or else from its stub. */
  List<DataGroup> map(long id, Arena arena) {
    if (cold == null || Files.exists(segmentFile(id))) {
      return DataGroup.map(segmentFile(id), id, arena);
    }
    Path stub = stubOf(segmentFile(id));
    if (Files.notExists(stub)) {
      cold.restore(stub);
    }
    return DataGroup.mapStub(stub, id, cold, arena);
  }

  public void sync() {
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
