package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.adapters.storage.bucket.Bucket;
import io.hdstore.adapters.storage.bucket.Part;
import io.hdstore.adapters.storage.bucket.Parts;
import io.hdstore.adapters.storage.bucket.State;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Brings the bucket up to date: first the files that it lacks, then the state that names them, and
 * last it deletes what only earlier states named.
 */
final class Uploader {
  private final Path folder;
  private final Versions versions;
  private final SegmentFolder segments;
  private final Bucket bucket;
  private final InstantSource clock;
  private final Parts parts;
  private final Lag lag = new Lag();

  /** What the users' and the cluster's files were at the last upload; null before the first. */
  private @Nullable String stamp;

  private record Moment(Pin pin, Map<String, byte[]> smallFiles, long time) {}

  Uploader(
      Path folder, Versions versions, SegmentFolder segments, Bucket bucket, InstantSource clock) {
    this.folder = folder;
    this.versions = versions;
    this.segments = segments;
    this.bucket = bucket;
    this.clock = clock;
    parts = new Parts(bucket.requests());
    versions.onChange(() -> lag.changedAt(clock.millis()));
  }

  Duration lag() {
    return lag.at(clock.millis());
  }

  /** The bytes of segments and of the log that the bucket lacks. */
  long pendingBytes() {
    Map<String, List<Part>> uploaded = bucket.owner().state().files();
    long bytes =
        versions
            .current()
            .generation()
            .segments()
            .filter(info -> !uploaded.containsKey(SegmentFolder.pathOf(info.id())))
            .mapToLong(SegmentInfo::bytes)
            .sum();
    for (Path log : Disk.list(folder.resolve(WriteLog.FOLDER))) {
      List<Part> there = uploaded.getOrDefault(folder.relativize(log).toString(), List.of());
      bytes += Math.max(0, log.toFile().length() - Part.lengthOf(there));
    }
    return bytes;
  }

  /**
   * @param watchful whether to see to the owner and the orphans even if nothing has changed
   */
  synchronized void run(boolean watchful) {
    String now = Backups.stampOfState(folder);
    boolean uploaded = (lag.exists() || !now.equals(stamp)) && upload();
    stamp = now;
    if (watchful && !uploaded) {
      bucket.owner().check();
      parts.listIfDue();
    }
    if (watchful || uploaded) {
      State state = bucket.owner().state();
      parts.deleteAllBut(
          state,
          bucket.reader().keepOnly(path -> state.files().containsKey(path) || hasStub(path)));
    }
  }

  /** Whether anything had changed. */
  private boolean upload() {
    lag.begin();
    Moment moment =
        versions.betweenCommits(
            () -> {
              Map<String, byte[]> smallFiles = Backups.smallFilesOf(folder);
              return new Moment(versions.pin(), smallFiles, clock.millis());
            });
    try (Pin pin = moment.pin()) {
      List<SegmentInfo> infos = pin.version().generation().segments().toList();
      boolean changed = !isUploaded(moment.smallFiles(), infos);
      if (changed) {
        lag.cover(stamp == null ? bucket.owner().state().time() : moment.time());
        bucket.owner().check();
        parts.listIfDue();
        boolean published;
        do {
          published = bucket.owner().publish(addFiles(moment.smallFiles(), infos), moment.time());
        } while (!published);
      }
      lag.finish();
      return changed;
    } finally {
      bucket.reader().learn(bucket.owner().state());
    }
  }

  private boolean isUploaded(Map<String, byte[]> smallFiles, List<SegmentInfo> infos) {
    Map<String, List<Part>> uploaded = bucket.owner().state().files();
    Set<String> paths = new HashSet<>(smallFiles.keySet());
    infos.forEach(info -> paths.addAll(SegmentFolder.pathsOf(info)));
    return paths.equals(uploaded.keySet())
        && smallFiles.entrySet().stream()
            .allMatch(
                file ->
                    Parts.match(uploaded.getOrDefault(file.getKey(), List.of()), file.getValue()));
  }

  private Map<String, List<Part>> addFiles(
      Map<String, byte[]> smallFiles, List<SegmentInfo> infos) {
    State last = bucket.owner().state();
    Map<String, List<Part>> files = new ConcurrentHashMap<>();
    for (SegmentInfo info : infos) {
      for (String path : SegmentFolder.pathsOf(info)) {
        List<Part> there = last.files().get(path);
        if (there != null) {
          files.put(path, there);
        }
      }
    }
    bucket
        .requests()
        .forEach(
            infos.stream()
                .filter(info -> !files.keySet().containsAll(SegmentFolder.pathsOf(info)))
                .toList(),
            SegmentInfo::bytes,
            info -> addSegment(info, last, files));
    bucket
        .requests()
        .forEach(
            smallFiles.entrySet(),
            _ -> 0,
            file -> files.put(file.getKey(), parts.update(file.getKey(), file.getValue(), last)));
    // Once a state names a stub, nothing writes it again.
    segments.sync();
    return files;
  }

  /** Damage stays out of the bucket. A side file can do without, since it can be built again. */
  private void addSegment(SegmentInfo info, State last, Map<String, List<Part>> files) {
    if (!files.containsKey(SegmentFolder.pathOf(info.id()))) {
      segments.writeStub(info.id());
    }
    for (String path : SegmentFolder.pathsOf(info)) {
      Path file = folder.resolve(path);
      if (!files.containsKey(path)) {
        try (Arena arena = Arena.ofShared()) {
          MemorySegment content = Disk.map(file, arena);
          SegmentFolder.verify(file, content);
          files.put(path, parts.add(content, last));
        } catch (HdException e) {
          if (e.code() != ErrorCode.DAMAGED_FILE || !SegmentFolder.isSide(file)) {
            throw e;
          }
        }
      }
    }
  }

  /** A segment's stub goes with the last snapshot that has the segment. */
  private boolean hasStub(String path) {
    Path file = folder.resolve(path);
    return SegmentFolder.isData(file) && Files.exists(SegmentFolder.stubOf(file));
  }
}
