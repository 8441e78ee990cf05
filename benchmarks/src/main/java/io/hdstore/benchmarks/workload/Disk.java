package io.hdstore.benchmarks.workload;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** Finishes the system's pending writes, so that they fall into no later measurement. */
public final class Disk {
  private Disk() {}

  /** Syncs a file, or every file under a folder. */
  public static void sync(Path path) throws IOException {
    Collection<File> files =
        Files.isDirectory(path)
            ? FileUtils.listFiles(path.toFile(), null, true)
            : List.of(path.toFile());
    for (File file : files) {
      try (FileChannel channel = FileChannel.open(file.toPath())) {
        channel.force(true);
      } catch (NoSuchFileException _) {
        // A running engine has just removed it, so there is nothing to write.
      }
    }
  }
}
