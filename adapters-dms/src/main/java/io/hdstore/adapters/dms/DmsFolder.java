package io.hdstore.adapters.dms;

import io.hdstore.application.membership.DmsStore;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Credential;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The DMS's files, which one process holds at a time. */
final class DmsFolder implements DmsStore, AutoCloseable {
  static final String AUTHORITY = "hdstore.authority.pem";
  private static final String KEY = "hdstore.authority.key";
  private static final String STATE = "hdstore.dms";

  /** Closing any channel to a locked file would release this process's lock on it. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;

  private DmsFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Empty if a DMS or a command has the folder. */
  static Optional<DmsFolder> tryHold(Path given) {
    Path folder = given.toAbsolutePath().normalize();
    if (!HELD.add(folder)) {
      return Optional.empty();
    }
    PrivateFile file = new PrivateFile(folder.resolve(STATE + ".lock"));
    try {
      FileChannel channel = file.open();
      if (channel.tryLock() != null) {
        return Optional.of(new DmsFolder(folder, channel));
      }
      channel.close();
      HELD.remove(folder);
      return Optional.empty();
    } catch (IOException failure) {
      HELD.remove(folder);
      throw file.failed("lock", failure);
    }
  }

  static boolean exists(Path folder) {
    return Files.exists(folder.resolve(STATE));
  }

  /** Where the running DMS says that it listens. Like a lock, it stays out of backups. */
  static PrivateFile endpoint(Path folder) {
    return new PrivateFile(folder.resolve("hdstore.dms.endpoint.lock"));
  }

  static Authority authority(Path folder) {
    PrivateFile file = new PrivateFile(folder.resolve(KEY));
    String pem = file.read();
    if (pem == null) {
      throw new HdException(ErrorCode.DAMAGED_FILE, "The DMS's key " + file.path() + " is missing");
    }
    String source = file.path().toString();
    int certificate = Math.max(0, pem.indexOf("-----BEGIN CERTIFICATE"));
    return new Authority(
        new Credential(
            Pem.keys(pem, source).getPrivate(),
            List.of(Pem.certificate(pem.substring(certificate), source))));
  }

  /** The folder's authority, which is made on first use. */
  Authority authority(Instant now) {
    if (!exists(folder) && Files.notExists(folder.resolve(KEY))) {
      Authority made = Authority.create(now);
      new PrivateFile(folder.resolve(KEY))
          .replace(Pem.of(made.credential().key()) + Pem.of(made.certificate()));
    }
    Authority authority = authority(folder);
    new PrivateFile(folder.resolve(AUTHORITY)).replaceUnsealed(Pem.of(authority.certificate()));
    return authority;
  }

  @Override
  public State load() {
    return Json.read(new PrivateFile(folder.resolve(STATE)), State.class).orElse(State.EMPTY);
  }

  @Override
  public synchronized void save(State state) {
    if (!lock.isOpen()) {
      throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "The DMS has stopped");
    }
    new PrivateFile(folder.resolve(STATE)).replace(Json.write(state));
  }

  @Override
  public synchronized void close() {
    if (lock.isOpen()) {
      try {
        lock.close();
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      } finally {
        HELD.remove(folder);
      }
    }
  }
}
