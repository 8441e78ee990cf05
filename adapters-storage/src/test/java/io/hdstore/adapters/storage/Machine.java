package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** A simulated disk, perhaps a bucket, and the store that is open on them. */
final class Machine implements AutoCloseable {
  static final long NOW = 100_000;
  static final int RUN = 1024;

  final SimulatedDisk disk;
  final Path data;
  final MemoryBucket bucket;
  final Backups backups;
  private final Path scratch;
  private final Tuning tuning;
  private FolderStore store;

  /**
   * What outlives a process.
   *
   * @param objects null without a bucket
   */
  record Remains(Inode files, Map<String, byte[]> objects) {
    static Remains none(boolean withBucket) {
      return new Remains(new Inode(true), withBucket ? Map.of() : null);
    }

    Remains after(Crash crash, Random random) {
      return new Remains(files.after(crash, random), objects);
    }

    long digest() {
      return 31 * files.digest() + (objects == null ? 0 : objects.keySet().hashCode());
    }
  }

  Machine(Path scratch, Remains remains) {
    this(scratch, remains, RUN);
  }

  Machine(Path scratch, Remains remains, int runWeight) {
    tuning = new Tuning(runWeight, 32, 1000, 1 << 30, 1 << 16, 50_000, Duration.ofDays(1));
    this.scratch = scratch;
    disk =
        new SimulatedDisk(
            scratch.resolve(UUID.randomUUID().toString()),
            remains.files().after(Crash.KILLED, null));
    data = disk.path("data");
    bucket = remains.objects() == null ? null : new MemoryBucket();
    if (bucket != null) {
      bucket.objects.putAll(remains.objects());
    }
    backups = new Backups(() -> {}, _ -> {}, this::options);
  }

  Remains remains() {
    return new Remains(
        disk.after(Crash.KILLED, null), bucket == null ? null : Map.copyOf(bucket.objects));
  }

  /** Another machine in the same state, for a look that must leave no trace on this one. */
  Machine twin() {
    return new Machine(scratch, remains());
  }

  boolean isRunning() {
    return store != null;
  }

  /** The store, which is opened if it is not. */
  FolderStore store() {
    if (store == null) {
      store = open(data, options());
    }
    return store;
  }

  FolderStore open(Path folder, BucketOptions options) {
    Surroundings system = new Surroundings(() -> Instant.ofEpochSecond(NOW), _ -> disk.free());
    return FolderStore.open(folder, Runnable::run, tuning, system, options);
  }

  void stop() {
    try (FolderStore _ = store) {
      store = null;
    }
  }

  /** Each request that changes the bucket is a step too. */
  BucketOptions options() {
    if (bucket == null) {
      return null;
    }
    MemoryBucket.Client client = bucket.client();
    Map<String, SimulatedDisk.Fate> fates = new ConcurrentHashMap<>();
    client.before =
        request -> {
          boolean changes = request.startsWith("create") || request.startsWith("delete");
          fates.put(
              request,
              changes ? disk.announce(request + " in the bucket") : SimulatedDisk.Fate.DONE);
          if (fates.get(request) == SimulatedDisk.Fate.IO_ERROR) {
            MemoryBucket.OUTAGE.accept(request);
          }
        };
    client.after =
        request -> {
          if (fates.get(request) == SimulatedDisk.Fate.DONE_WITH_ERROR) {
            MemoryBucket.OUTAGE.accept(request);
          }
        };
    return client.options();
  }

  @Override
  public void close() {
    disk.fates = _ -> SimulatedDisk.Fate.DONE;
    try (disk) {
      stop();
    }
  }
}
