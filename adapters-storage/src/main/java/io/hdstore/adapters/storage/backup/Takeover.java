package io.hdstore.adapters.storage.backup;

import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.bucket.Downloads;
import io.hdstore.adapters.storage.bucket.Heartbeat;
import io.hdstore.adapters.storage.bucket.Owner;
import io.hdstore.adapters.storage.bucket.Part;
import io.hdstore.adapters.storage.bucket.Requests;
import io.hdstore.adapters.storage.bucket.State;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Makes a folder the owner of a prefix that had another. That one must not be running, and can
 * change nothing afterwards.
 */
public final class Takeover {
  private Takeover() {}

  /**
   * @param time the moment that the folder is at
   * @param bytes the size of all its files
   * @param fetchedBytes how much was downloaded
   */
  public record Rebuilt(Instant time, long bytes, long fetchedBytes) {}

  /**
   * Fills a new folder with all but the segments' data. It does not open until that is done.
   *
   * @param checkpoint runs before each file, and throws to give up
   */
  public static Rebuilt rebuild(
      Path data, BucketOptions options, Runnable checkpoint, Consumer<String> notices) {
    try (Requests requests = new Requests(options)) {
      Path unfinished = data.resolve(Archive.REBUILDING);
      if (Files.notExists(unfinished)) {
        Backups.requireEmpty(data, "Rebuild into a new folder, so that nothing is overwritten");
      }
      Disk.createFolder(data);
      try (FolderLock _ = FolderLock.acquire(data)) {
        Owner owner = new Owner(data, requests);
        var _ = owner.requireUpload();
        new Heartbeat(requests).awaitSilence(checkpoint, notices);
        Disk.replace(unfinished);
        Disk.syncFolder(data);
        clear(data);
        owner.inherit();
        State state = owner.state();
        download(state, data, requests, checkpoint, notices);
        Disk.attempt("delete", unfinished, () -> Files.delete(unfinished));
        Disk.syncFolder(data);
        return new Rebuilt(
            Instant.ofEpochMilli(state.time()),
            state.files().values().stream().mapToLong(Part::lengthOf).sum(),
            requests.fetchedBytes());
      }
    }
  }

  /** For a folder that was moved by copying it. It keeps what it had not uploaded yet. */
  public static void byCopy(
      Path data, BucketOptions options, Runnable checkpoint, Consumer<String> notices) {
    try (Requests requests = new Requests(options)) {
      Backups.requireStore(data);
      try (FolderLock _ = FolderLock.acquire(data)) {
        new Heartbeat(requests).awaitSilence(checkpoint, notices);
        new Owner(data, requests).takeOver();
      }
    }
  }

  /** An earlier attempt may have had another state, whose log must not be replayed. */
  private static void clear(Path data) {
    Path log = data.resolve(WriteLog.FOLDER);
    Disk.createFolder(log);
    Disk.list(log).forEach(Disk::delete);
  }

  private static void download(
      State state, Path data, Requests requests, Runnable checkpoint, Consumer<String> notices) {
    Map<Path, List<Part>> files = new HashMap<>();
    state.files().forEach((name, parts) -> files.put(Archive.inside(data, name), parts));
    files.keySet().removeIf(SegmentFolder::isData);
    Set<Path> folders =
        files.keySet().stream()
            .map(file -> Objects.requireNonNull(file.getParent()))
            .collect(Collectors.toSet());
    folders.forEach(Disk::createFolder);
    Downloads downloads = new Downloads(requests);
    requests.forEach(
        files.entrySet(),
        file -> Part.lengthOf(file.getValue()),
        file -> {
          checkpoint.run();
          try {
            downloads.save(file.getValue(), file.getKey());
          } catch (HdException e) {
            if (e.code() != ErrorCode.DAMAGED_FILE || !SegmentFolder.isSide(file.getKey())) {
              throw e;
            }
            notices.accept(Backups.leftOut(e));
          }
        });
    folders.forEach(Disk::syncFolder);
  }
}
