package io.hdstore.interchange.file;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A text file with a {@link Seal}, which only its owner can read, and is replaced atomically and
 * durably.
 */
public record PrivateFile(Path path) {
  /** Null if there is no such file. */
  public @Nullable String read() {
    try {
      return Files.notExists(path, LinkOption.NOFOLLOW_LINKS)
          ? null
          : Seal.open(path, Files.readAllBytes(path));
    } catch (IOException failure) {
      throw failed("read", failure);
    }
  }

  /** One thread or process at a time may call this. */
  public void replace(String text) {
    replaceUnsealed(Seal.on(text));
  }

  /** The same, for a file that only other programs read. */
  public void replaceUnsealed(String text) {
    Path draft = path.resolveSibling(path.getFileName() + ".new");
    try {
      Files.deleteIfExists(draft);
      try (FileChannel channel = new PrivateFile(draft).open()) {
        Channels.newOutputStream(channel).write(text.getBytes(StandardCharsets.UTF_8));
        channel.force(true);
      }
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
      try (FileChannel folder = FileChannel.open(folder())) {
        folder.force(true);
      }
    } catch (IOException failure) {
      throw failed("write", failure);
    }
  }

  /** Runs the change while no other thread or process runs one on this file. */
  public void exclusively(Runnable change) {
    // A file lock keeps out other processes only.
    synchronized (PrivateFile.class) {
      try (FileChannel channel =
              new PrivateFile(path.resolveSibling(path.getFileName() + ".lock")).open();
          var _ = channel.lock()) {
        change.run();
      } catch (IOException failure) {
        throw failed("change", failure);
      }
    }
  }

  /**
   * Opens it for writing, and creates it if need be. Root's files go to the folder's owner, or a
   * service that runs as that owner would be shut out.
   */
  public FileChannel open() throws IOException {
    Files.createDirectories(
        folder(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    FileChannel channel =
        FileChannel.open(
            path,
            Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      var view =
          Files.getFileAttributeView(path, FileOwnerAttributeView.class, LinkOption.NOFOLLOW_LINKS);
      if (view.getOwner().getName().equals("root")) {
        view.setOwner(Files.getOwner(folder()));
      }
      return channel;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  public HdException failed(String action, IOException cause) {
    return new HdException(
        ErrorCode.STORAGE_FAILED,
        "Cannot %s %s: %s".formatted(action, path, FileFaults.reason(cause)),
        cause);
  }

  private Path folder() {
    return Objects.requireNonNull(path.toAbsolutePath().getParent());
  }
}
