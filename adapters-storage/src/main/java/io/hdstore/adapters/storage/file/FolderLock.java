package io.hdstore.adapters.storage.file;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The ownership of a data folder. The system releases it when the process ends in any way. */
public final class FolderLock implements AutoCloseable {
  public static final String NAME = "hdstore.lock";

  /** Closing any descriptor of a file drops the process's lock on it, so none is opened twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;
  private volatile @Nullable HdException refusal;

  private FolderLock(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  public static FolderLock acquire(Path folder) {
    return acquire(folder, NAME);
  }

  /** Takes the folder by the lock file of this name. */
  public static FolderLock acquire(Path folder, String name) {
    try {
      Path file = folder.toRealPath().resolve(name);
      if (HELD.add(file)) {
        FileChannel channel = null;
        boolean locked = false;
        try {
          channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          locked = channel.tryLock() != null;
          if (locked) {
            return new FolderLock(file, channel);
          }
        } finally {
          if (!locked) {
            release(file, channel);
          }
        }
      }
    } catch (IOException e) {
      throw Disk.failed("lock", folder, e);
    }
    throw new HdException(
        ErrorCode.FOLDER_IN_USE,
        "Cannot open " + folder + ": another hdstore is using it. Wait for that one, or stop it");
  }

  public boolean isWritable() {
    return refusal == null;
  }

  /** Throws unless files may be changed. */
  public void checkWritable() {
    HdException reason = refusal;
    if (reason != null) {
      throw new HdException(reason.code(), reason.getMessage(), reason.getCause());
    }
  }

  /** Refuses all further changes, because only recovery can tell whether the last one was made. */
  public void refuseWrites(HdException cause) {
    refusal =
        new HdException(
            ErrorCode.STORAGE_FAILED,
            "Writes are refused until a restart, after this failure: " + cause.getMessage(),
            cause);
  }

  /** Refuses all further changes, for a reason that a restart does not cure. */
  public void refuse(HdException reason) {
    refusal = reason;
  }

  /** Refuses all further changes, because the owner is leaving. */
  public void beginClosing() {
    refusal = new HdException(ErrorCode.STORAGE_FAILED, "The store is closed");
  }

  @Override
  public void close() {
    Disk.attempt("unlock", file, () -> release(file, channel));
  }

  private static void release(Path file, @Nullable FileChannel channel) throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(file);
    }
  }
}
