package io.hdstore.bootstrap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.Seal;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells commands how to reach the service that runs on a data folder. Only the folder's owner can
 * read the file. The service holds a lock on it, so one that a crash left behind is never believed,
 * and its token is never sent to whoever has the port now.
 */
public final class ServiceFile implements AutoCloseable {
  private static final String NAME = "hdstore.contact";

  private final Path file;
  private final FileChannel channel;

  /** A listener for the folder's owner, and the token that it asks for. */
  public record Contact(URI url, String token) {}

  ServiceFile(Path folder, Contact contact) throws IOException {
    file = folder.resolve(NAME);
    Path draft = folder.resolve(NAME + ".new");
    Files.deleteIfExists(draft);
    channel =
        FileChannel.open(
            draft,
            Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    try {
      channel.write(UTF_8.encode(Seal.on(contact.url() + "\n" + contact.token() + "\n")));
      channel.lock();
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  /** The service that is running on the folder now, if there is one. */
  public static Optional<Contact> find(Path folder) {
    Path file = folder.resolve(NAME);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.tryLock(0, Long.MAX_VALUE, /* shared= */ true) != null) {
        return Optional.empty();
      }
      ByteBuffer text = ByteBuffer.allocate(1024);
      channel.read(text);
      List<String> lines =
          Seal.open(file, Arrays.copyOf(text.array(), text.position())).lines().toList();
      return Optional.of(new Contact(URI.create(lines.getFirst()), lines.getLast()));
    } catch (NoSuchFileException stopped) {
      return Optional.empty();
    } catch (IOException e) {
      throw new HdException(
          ErrorCode.FORBIDDEN,
          "Cannot read " + file + ". Run as the user who runs the service, or use --url",
          e);
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      Files.deleteIfExists(file);
    }
  }
}
