package io.hdstore.adapters.storage.backup;

import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes, restores and verifies backups. None of these holds up a service that is running. */
public final class Backups {
  private final Runnable checkpoint;
  private final Consumer<String> notices;
  private final Supplier<@Nullable BucketOptions> bucket;

  /**
   * @param bytes the size of all its files
   * @param copiedBytes how much of that was not there already
   */
  public record Copy(long bytes, long copiedBytes) {}

  /**
   * @param damage a sentence for each damaged file, which names it
   */
  public record Findings(int files, List<String> damage) {}

  /**
   * @param checkpoint runs before each file, and throws to give up
   */
  public Backups(Runnable checkpoint, Consumer<String> notices) {
    this(checkpoint, notices, () -> null);
  }

  /**
   * @param bucket is asked only for a data folder that has one
   */
  public Backups(
      Runnable checkpoint, Consumer<String> notices, Supplier<@Nullable BucketOptions> bucket) {
    this.bucket = bucket;
    this.checkpoint = checkpoint;
    this.notices = notices;
  }

  /** The catalog, the ledger, the log and the other state, by their paths in the folder. */
  public static Map<String, byte[]> smallFilesOf(Path data) {
    try (Image image = Image.of(data, /* withSegments= */ false)) {
      image.requireSound();
      return image.smallFiles();
    }
  }

  /** A text that changes when the users, the policies or a cluster's state do. */
  public static String stampOfState(Path data) {
    return Image.stampOfState(data);
  }

  /**
   * An earlier backup in the same place stays whole until the new one is, and lends it segments.
   */
  public Copy backUp(Path data, Path backup) {
    Archive.requireDataFolder(data);
    requireStore(data);
    if (!Archive.isBackup(backup)) {
      requireEmpty(backup, "Back up into an empty folder, or over an earlier backup");
    }
    Disk.createFolder(backup);
    try (FolderLock _ = FolderLock.acquire(backup, Archive.LOCK);
        ColdFiles cold = new ColdFiles(data, bucket, checkpoint)) {
      // Without the lock file, what a crash leaves here would pass for somebody else's files.
      Disk.syncFolder(backup);
      while (true) {
        try (Image image = Image.of(data)) {
          image.requireSound();
          Catalog catalog = Archive.catalogOf(data, image.smallFiles());
          requireSameStore(catalog, backup);
          OptionalLong coldBytes =
              cold.copy(image.cold(), backup.resolve(SegmentFolder.FOLDER), notices);
          if (coldBytes.isPresent()) {
            Copy copy = copySegments(image, backup);
            Archive.write(backup, image.smallFiles());
            SegmentFolder.deleteAllBut(
                backup.resolve(SegmentFolder.FOLDER), catalog.segmentFiles());
            return new Copy(
                copy.bytes() + coldBytes.getAsLong(), copy.copiedBytes() + cold.copiedBytes());
          }
        }
      }
    }
  }

  /** The data folder does not open until all of it is there. */
  public Copy restore(Path backup, Path data) {
    if (Files.notExists(backup.resolve(Archive.NAME))) {
      throw HdException.invalid(backup + " holds no finished backup");
    }
    Path unfinished = data.resolve(Archive.RESTORING);
    if (Files.notExists(unfinished)) {
      requireEmpty(data, "Restore into a new folder, so that nothing is overwritten");
    }
    try (Image image = Image.of(backup)) {
      image.requireSound();
      Disk.createFolder(data);
      try (FolderLock _ = FolderLock.acquire(data)) {
        Disk.replace(unfinished);
        Disk.syncFolder(data);
        Copy copy = copySegments(image, data);
        // An earlier attempt may have been from another backup, whose log must not be replayed.
        Path log = data.resolve(WriteLog.FOLDER);
        Disk.createFolder(log);
        Disk.list(log).forEach(Disk::delete);
        image.smallFiles().forEach((name, content) -> writeSmall(data.resolve(name), content));
        Disk.attempt("delete", unfinished, () -> Files.delete(unfinished));
        Disk.syncFolder(data);
        return copy;
      }
    }
  }

  /** Reads every file of a data folder and its bucket, or of a backup, and changes nothing. */
  public Findings verify(Path folder) {
    if (!Archive.isBackup(folder)) {
      Archive.requireDataFolder(folder);
      requireStore(folder);
    }
    try (Image image = Image.of(folder);
        ColdFiles cold = new ColdFiles(folder, bucket, checkpoint)) {
      List<String> damage = new ArrayList<>();
      image.damage().values().forEach(failure -> damage.add(failure.getMessage()));
      image
          .segments()
          .forEach(
              (file, content) -> {
                checkpoint.run();
                damageTo(file, content).ifPresent(e -> damage.add(e.getMessage()));
              });

      int small = Archive.isBackup(folder) ? 1 : image.smallFiles().size();
      int remote = cold.verify(image.cold(), damage::add);
      return new Findings(small + image.segments().size() + image.damage().size() + remote, damage);
    }
  }

  private Copy copySegments(Image image, Path target) {
    Path folder = target.resolve(SegmentFolder.FOLDER);
    Disk.createFolder(folder);
    image.damage().values().forEach(this::leaveOut);
    long bytes = image.smallFiles().values().stream().mapToLong(content -> content.length).sum();
    long copied = bytes;
    for (Map.Entry<Path, MemorySegment> entry : image.segments().entrySet()) {
      Path copy = folder.resolve(entry.getKey().getFileName());
      long size = entry.getValue().byteSize();
      bytes += size;
      checkpoint.run();
      if (!isSound(copy, notices) || copy.toFile().length() != size) {
        Optional<HdException> damage = damageTo(entry.getKey(), entry.getValue());
        if (damage.isEmpty()) {
          Disk.replace(copy, entry.getValue());
          copied += size;
        } else if (SegmentFolder.isSide(copy)) {
          Disk.delete(copy);
          leaveOut(damage.get());
        } else {
          throw damage.get();
        }
      }
    }
    Disk.syncFolder(folder);
    return new Copy(bytes, copied);
  }

  /**
   * Segments never change, so a copy from an earlier run serves unless it has been damaged since.
   */
  static boolean isSound(Path copy, Consumer<String> notices) {
    if (Files.notExists(copy)) {
      return false;
    }
    try (Arena arena = Arena.ofConfined()) {
      Optional<HdException> damage = damageTo(copy, Disk.map(copy, arena));
      damage.ifPresent(e -> notices.accept(e.getMessage() + ". It is copied again"));
      return damage.isEmpty();
    }
  }

  private static Optional<HdException> damageTo(Path file, MemorySegment content) {
    try {
      SegmentFolder.verify(file, content);
      return Optional.empty();
    } catch (HdException e) {
      return Optional.of(e);
    }
  }

  private void leaveOut(HdException damagedSideFile) {
    notices.accept(leftOut(damagedSideFile));
  }

  static String leftOut(HdException damagedSideFile) {
    return damagedSideFile.getMessage() + ". It is left out, and a query builds it again";
  }

  private static void writeSmall(Path file, byte[] content) {
    Path folder = Objects.requireNonNull(file.getParent());
    Disk.createFolder(folder);
    Disk.replacePrivately(file, content);
    Disk.syncFolder(folder);
  }

  static void requireStore(Path data) {
    if (!Image.holdsAnything(data)) {
      throw HdException.invalid(data + " holds no hdstore data");
    }
  }

  static void requireEmpty(Path folder, String advice) {
    Set<String> harmless =
        Set.of(
            "lost+found",
            FolderLock.NAME,
            Archive.RESTORING + Disk.TEMPORARY,
            Archive.REBUILDING + Disk.TEMPORARY);
    if (Files.exists(folder)
        && !Disk.list(folder).stream()
            .allMatch(file -> harmless.contains(file.getFileName().toString()))) {
      throw HdException.invalid(folder + " is not empty. " + advice);
    }
  }

  /** A mistyped data folder must not cost the only backup of another. */
  private static void requireSameStore(Catalog catalog, Path backup) {
    if (Files.exists(backup.resolve(Archive.NAME))
        && Archive.catalogOf(backup, Archive.read(backup)).storeId() != catalog.storeId()) {
      throw HdException.invalid(
          backup + " holds the backup of another data folder. Choose another place");
    }
  }
}
