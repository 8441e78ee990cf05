package io.hdstore.adapters.storage.file;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.FileFaults;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/**
 * Durable steps on files. An interrupt closes a {@link FileChannel}, so they avoid or retry one: a
 * caller's interrupt must not fail what others depend on.
 */
public final class Disk {
  public static final String TEMPORARY = ".tmp";

  private static final int COPY_BYTES = 256 << 10;
  private static final System.Logger LOG = System.getLogger(Disk.class.getName());

  private Disk() {}

  /** A step that may fail on the disk. */
  public interface Step {
    void run() throws IOException;
  }

  public static void attempt(String action, Path file, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw failed(action, file, e);
    }
  }

  public static HdException failed(String action, Path file, IOException cause) {
    if (isFull(file, cause)) {
      return new HdException(
          ErrorCode.DISK_FULL, "Cannot " + action + " " + file + ": the disk is full", cause);
    }
    return cause instanceof NoSuchFileException
        ? damaged(file, "it is missing")
        : new HdException(
            ErrorCode.STORAGE_FAILED,
            "Cannot " + action + " " + file + ": " + FileFaults.reason(cause),
            cause);
  }

  public static HdException damaged(Path file, String reason) {
    return new HdException(ErrorCode.DAMAGED_FILE, "Cannot read " + file + ": " + reason);
  }

  public static MemorySegment read(Path file) {
    try {
      return MemorySegment.ofArray(Files.readAllBytes(file));
    } catch (IOException e) {
      throw failed("read", file, e);
    }
  }

  public static MemorySegment map(Path file, Arena arena) {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
    } catch (ClosedByInterruptException e) {
      var _ = Thread.interrupted();
      try {
        return map(file, arena);
      } finally {
        Thread.currentThread().interrupt();
      }
    } catch (IOException e) {
      throw failed("read", file, e);
    }
  }

  public static List<Path> list(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    } catch (IOException e) {
      throw failed("list", folder, e);
    }
  }

  /** Gives the file this content, whole or not at all. Its folder must be synced afterwards. */
  public static void replace(Path file, byte[]... content) {
    replace(file, false, out -> writeAll(out, content));
  }

  /** The same, for content that may be larger than an array. */
  public static void replace(Path file, MemorySegment content) {
    replace(
        file,
        false,
        out -> {
          for (long at = 0; at < content.byteSize(); at += COPY_BYTES) {
            long length = Math.min(COPY_BYTES, content.byteSize() - at);
            out.write(content.asSlice(at, length).toArray(ValueLayout.JAVA_BYTE));
          }
        });
  }

  /** The same, for a file that only its owner may read. */
  public static void replacePrivately(Path file, byte[]... content) {
    replace(file, true, out -> writeAll(out, content));
  }

  /** The same, for content that comes in pieces. */
  public static void replacePrivately(Path file, Content content) {
    replace(file, true, content);
  }

  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static void writeAll(OutputStream out, byte[]... content) throws IOException {
    for (byte[] bytes : content) {
      out.write(bytes);
    }
  }

  private static void replace(Path file, boolean ownerOnly, Content content) {
    Path temporary = temporary(file);
    try (OpenFile out = OpenFile.empty(temporary)) {
      if (ownerOnly) {
        Files.setPosixFilePermissions(temporary, PosixFilePermissions.fromString("rw-------"));
      }
      content.writeTo(out.stream());
      out.sync();
    } catch (IOException e) {
      delete(temporary);
      throw failed("write", temporary, e);
    } catch (HdException e) {
      delete(temporary);
      throw e;
    }
    rename(temporary, file);
  }

  public static Path temporary(Path file) {
    return file.resolveSibling(file.getFileName() + TEMPORARY);
  }

  public static void rename(Path from, Path to) {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // A rename that reports an I/O error may have been made, and callers undo one that fails.
      if (e instanceof NoSuchFileException || !Files.notExists(from)) {
        throw failed("replace", to, e);
      }
    }
  }

  /** Creates a folder and any missing ones above it, durably, and for their owner alone. */
  public static void createFolder(Path folder) {
    Path parent = folder.toAbsolutePath().getParent();
    if (parent != null && !Files.isDirectory(folder)) {
      if (!Files.isDirectory(parent)) {
        createFolder(parent);
      }
      var ownerOnly =
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
      attempt("create the folder", folder, () -> Files.createDirectories(folder, ownerOnly));
      syncFolder(parent);
    } else if (parent != null
        && Files.isWritable(parent)
        && Files.isReadable(parent)
        && isEmpty(folder)) {
      // An earlier attempt may have ended before its sync.
      syncFolder(parent);
    }
  }

  private static boolean isEmpty(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.findAny().isEmpty();
    } catch (IOException e) {
      throw failed("list", folder, e);
    }
  }

  /** Makes the names in a folder durable. */
  public static void syncFolder(Path folder) {
    attempt("sync", folder, () -> Device.of(folder).syncFolder(folder));
  }

  /** Deletes a file that nothing refers to. One that stays is removed at the next start. */
  public static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "Cannot delete " + file + ": " + FileFaults.reason(e));
    }
  }

  /** Java gives only the system's text for the error, which may be in another language. */
  private static boolean isFull(Path file, IOException cause) {
    String text = String.valueOf(cause.getMessage());
    File folder = file.toAbsolutePath().resolveSibling(".").toFile();
    return text.contains("No space left")
        || text.contains("quota exceeded")
        || (cause.getClass() == IOException.class
            && folder.getTotalSpace() > 0
            && folder.getUsableSpace() == 0);
  }
}
