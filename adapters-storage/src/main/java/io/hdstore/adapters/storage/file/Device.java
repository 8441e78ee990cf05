package io.hdstore.adapters.storage.file;

import java.io.IOException;
import java.nio.file.Path;

/**
 * The steps for which {@link Files} has no call that survives an interrupt. A file system that
 * implements this takes them over, so it sees every change that a store makes.
 */
public interface Device {
  static Device of(Path path) {
    return path.getFileSystem() instanceof Device own ? own : SystemDevice.INSTANCE;
  }

  /**
   * Opens a file for writing. One that is missing is created, and one that is not may be emptied.
   */
  OpenFile open(Path file, boolean emptied) throws IOException;

  void syncFolder(Path folder) throws IOException;
}
