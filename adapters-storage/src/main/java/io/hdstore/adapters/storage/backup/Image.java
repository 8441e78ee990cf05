package io.hdstore.adapters.storage.backup;

import io.hdstore.adapters.storage.bucket.Claim;
import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.LedgerFile;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.Seal;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A data folder or a backup as it was at one moment, taken without its owner's help. Small files
 * are read and segments are mapped, which keeps their bytes when a merge deletes them. If the
 * catalog is still the same afterwards, they all belong together.
 */
final class Image implements AutoCloseable {
  private static final int MAX_ATTEMPTS = 1000;

  /** An owner may be in the middle of a step, so damage counts when it is seen again. */
  private static final int ATTEMPTS_ON_DAMAGE = 3;

  private static final Pattern STATE =
      Pattern.compile(
          "hdstore\\.(?!(bucket|catalog|contact|scratch|reserve)$)(?!(.*\\.)?(lock|tmp|new)$).*");

  private static final Pattern SEALED =
      Pattern.compile(
          "hdstore\\.(users|policies|roles|dms|member(\\.state|\\.endpoint)?|(sdk-)?authority\\.key)");

  private final Path folder;
  private final boolean withSegments;
  private final Map<String, byte[]> smallFiles = new TreeMap<>();
  private final Map<Path, MemorySegment> segments = new TreeMap<>();
  private final Set<Path> cold = new TreeSet<>();
  private final Map<Path, HdException> damage = new TreeMap<>();

  @SuppressWarnings("MustBeClosedChecker") // Closing the image closes it.
  private final Arena arena = Arena.ofConfined();

  private Image(Path folder, boolean withSegments) {
    this.withSegments = withSegments;
    this.folder = folder;
  }

  static Image of(Path folder) {
    return of(folder, true);
  }

  static Image of(Path folder, boolean withSegments) {
    Image image = new Image(folder, withSegments);
    try {
      for (int attempt = 0, damaged = 0; attempt < MAX_ATTEMPTS; attempt++) {
        if (image.tryToTake() && (image.damage.isEmpty() || ++damaged == ATTEMPTS_ON_DAMAGE)) {
          return image;
        }
      }
      throw new HdException(
          ErrorCode.FOLDER_IN_USE, folder + " changes too fast to be read. Try again later");
    } catch (RuntimeException e) {
      image.close();
      throw e;
    }
  }

  /** The catalog, the ledger, the log and the other state, by their paths in a data folder. */
  Map<String, byte[]> smallFiles() {
    return smallFiles;
  }

  /** The segment files and side files, whose checksums have not been looked at. */
  Map<Path, MemorySegment> segments() {
    return segments;
  }

  /** The segment files that lie only in the folder's bucket. */
  Set<Path> cold() {
    return cold;
  }

  /** The files that are missing, and the small ones that are damaged. */
  Map<Path, HdException> damage() {
    return damage;
  }

  /** Throws for any damage but that of side files, which can be built again. */
  void requireSound() {
    damage.forEach(
        (file, failure) -> {
          if (!SegmentFolder.isSide(file)) {
            throw failure;
          }
        });
  }

  @Override
  public void close() {
    arena.close();
  }

  static boolean holdsAnything(Path folder) {
    return hasStore(folder) || !stateIn(folder).isEmpty();
  }

  /** A text that changes when one of the files besides the store's own does. */
  static String stampOfState(Path folder) {
    return stateIn(folder).stream().sorted().map(Image::stampOf).collect(Collectors.joining());
  }

  private static String stampOf(Path path) {
    return Files.isDirectory(path)
        ? list(path).stream().sorted().map(Image::stampOf).collect(Collectors.joining())
        : path + " " + path.toFile().lastModified() + " " + path.toFile().length() + "\n";
  }

  private static boolean hasStore(Path folder) {
    return Files.exists(Catalog.fileIn(folder))
        || Stream.of(SegmentFolder.FOLDER, WriteLog.FOLDER)
            .anyMatch(name -> !list(folder.resolve(name)).isEmpty());
  }

  private static List<Path> stateIn(Path folder) {
    return list(folder).stream()
        .filter(path -> STATE.matcher(path.getFileName().toString()).matches())
        .toList();
  }

  private boolean tryToTake() {
    boolean backup = Archive.isBackup(folder);
    Path root = backup ? folder.resolve(Archive.NAME) : Catalog.fileIn(folder);
    smallFiles.clear();
    damage.clear();
    byte[] before = bytesOf(root);
    if (backup || hasStore(folder)) {
      note(
          root,
          () ->
              smallFiles.putAll(backup ? Archive.read(folder) : Map.of(Catalog.NAME, read(root))));
      if (damage.isEmpty()) {
        note(root, () -> takeNamedBy(Archive.catalogOf(folder, smallFiles), backup));
      }
    }
    if (damage.containsKey(root)) {
      takeWhatIsThere();
    }
    boolean unchanged = Arrays.equals(before, bytesOf(root));
    if (unchanged && !backup) {
      stateIn(folder).forEach(this::takeState);
      new Quarantine(folder)
          .losses()
          .forEach(loss -> damage.put(loss.file(), loss.refusal("some datasets")));
    }
    return unchanged;
  }

  private void takeNamedBy(Catalog catalog, boolean backup) {
    Path segmentFolder = folder.resolve(SegmentFolder.FOLDER);
    if (withSegments) {
      map(catalog.segmentFiles().stream().map(segmentFolder::resolve).collect(Collectors.toSet()));
    }
    if (!backup) {
      LedgerFile ledger = catalog.ledger();
      if (ledger.length() > 0) {
        take(ledger.in(folder), (file, content) -> ledger.parse(file, content, _ -> {}));
      }
      Path log = folder.resolve(WriteLog.FOLDER);
      WriteLog.expected(log, catalog.firstLog(), list(log))
          .forEach(file -> take(file, WriteLog::verify));
    }
  }

  /** Without a catalog, each file can still be checked by itself. */
  private void takeWhatIsThere() {
    map(
        list(folder.resolve(SegmentFolder.FOLDER)).stream()
            .filter(file -> SegmentFolder.idOf(file).isPresent())
            .collect(Collectors.toSet()));
    list(folder.resolve(WriteLog.FOLDER)).stream()
        .filter(file -> WriteLog.numberOf(file) > 0)
        .forEach(file -> take(file, WriteLog::verify));
    list(folder.resolve(LedgerFile.FOLDER)).forEach(file -> take(file, LedgerFile::verifyStart));
  }

  /** What an earlier attempt mapped stays, so that the next is quick enough to succeed. */
  private void map(Set<Path> files) {
    segments.keySet().retainAll(files);
    cold.clear();
    boolean hasBucket = Files.exists(folder.resolve(Claim.NAME));
    for (Path file : files) {
      if (hasBucket
          && SegmentFolder.isData(file)
          && !segments.containsKey(file)
          && Files.notExists(file)) {
        cold.add(file);
      } else {
        note(file, () -> segments.computeIfAbsent(file, _ -> Disk.map(file, arena)));
      }
    }
  }

  private void takeState(Path path) {
    if (Files.isDirectory(path) && !Archive.isBackup(path)) {
      list(path).forEach(this::takeState);
    } else if (Files.isRegularFile(path)) {
      take(path, Image::checkState);
    }
  }

  private static void checkState(Path file, MemorySegment content) {
    if (SEALED.matcher(file.getFileName().toString()).matches()) {
      var _ = Seal.open(file, content.toArray(ValueLayout.JAVA_BYTE));
    }
  }

  private void take(Path file, BiConsumer<Path, MemorySegment> check) {
    note(
        file,
        () -> {
          byte[] content = read(file);
          check.accept(file, MemorySegment.ofArray(content));
          smallFiles.put(folder.relativize(file).toString(), content);
        });
  }

  private void note(Path file, Runnable step) {
    try {
      step.run();
    } catch (HdException e) {
      damage.put(file, e);
    }
  }

  private byte[] bytesOf(Path root) {
    return Files.exists(root) ? read(root) : new byte[0];
  }

  private static byte[] read(Path file) {
    return Disk.read(file).toArray(ValueLayout.JAVA_BYTE);
  }

  private static List<Path> list(Path folder) {
    return Files.isDirectory(folder) ? Disk.list(folder) : List.of();
  }
}
