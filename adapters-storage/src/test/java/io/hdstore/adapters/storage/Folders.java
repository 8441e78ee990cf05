package io.hdstore.adapters.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;

/** Stores whose sizes are so small that a few thousand rows take every path. */
final class Folders {
  static final int RUN = 1024;
  static final int LOG_WRITES = 16;

  private Folders() {}

  /**
   * A store that does background work only when it is told to, its log is full, or it is closed.
   */
  static FolderStore open(Path folder) {
    return open(folder, Duration.ofDays(1), 1 << 30);
  }

  /** A store that leaves a few small writes in its log even when it is closed. */
  static FolderStore openWithLongLog(Path folder) {
    return FolderStore.open(
        folder,
        Runnable::run,
        new Tuning(2 * RUN, 64, 1000, 1 << 30, 1 << 16, 50_000, Duration.ofDays(1)));
  }

  static FolderStore open(Path folder, Duration poll, long bufferBytes) {
    return FolderStore.open(
        folder,
        ForkJoinPool.commonPool(),
        new Tuning(RUN, 64, LOG_WRITES, bufferBytes, 1 << 16, 50_000, poll));
  }

  static List<Path> files(Path folder, String ending) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(ending))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
