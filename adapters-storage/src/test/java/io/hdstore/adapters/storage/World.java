package io.hdstore.adapters.storage;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A clock and a disk that a test sets, around stores whose background work the test runs. */
final class World {
  static final long HOUR = 3600;
  static final long DAY = 24 * HOUR;
  static final long YEAR_2106 = 4_294_967_295L;
  static final int IDS_KEPT = 40;

  volatile long now = 1_800_000_000;
  volatile long free = Long.MAX_VALUE;

  synchronized void pass(long seconds) {
    now = now + seconds;
  }

  FolderStore open(Path folder) {
    return open(folder, Duration.ofDays(1));
  }

  FolderStore open(Path folder, Duration poll) {
    return FolderStore.open(
        folder,
        Runnable::run,
        new Tuning(Folders.RUN, 64, Folders.LOG_WRITES, 1 << 30, 1 << 16, IDS_KEPT, poll),
        new Surroundings(() -> Instant.ofEpochSecond(now), _ -> free));
  }
}
