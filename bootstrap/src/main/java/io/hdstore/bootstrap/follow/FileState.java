package io.hdstore.bootstrap.follow;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;

/**
 * What the file system says of a file, without a look at its content.
 *
 * @param path with no links in it
 * @param key tells the file from another that has taken its name
 * @param changed when it last changed in any way. Unlike {@code modified}, nobody can set this back
 */
public record FileState(
    Path path, Object key, long size, Instant created, Instant modified, Instant changed) {
  /** Two changes within this time may get the same timestamps. */
  private static final Duration TICK = Duration.ofMillis(20);

  /** The same where a file system keeps only seconds. */
  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  private static final String HOST = hostName();

  /** Empty if the path does not lead to a plain file, whose load will then say why. */
  public static Optional<FileState> of(Path file) {
    try {
      Path real = file.toRealPath();
      Map<String, Object> seen =
          Files.readAttributes(
              real, "unix:isRegularFile,fileKey,size,creationTime,lastModifiedTime,ctime");
      Function<String, Object> get = name -> Objects.requireNonNull(seen.get(name));
      return Optional.of(
              new FileState(
                  real,
                  get.apply("fileKey"),
                  (Long) get.apply("size"),
                  ((FileTime) get.apply("creationTime")).toInstant(),
                  ((FileTime) get.apply("lastModifiedTime")).toInstant(),
                  ((FileTime) get.apply("ctime")).toInstant()))
          .filter(_ -> (Boolean) get.apply("isRegularFile"));
    } catch (IOException unreachable) {
      return Optional.empty();
    }
  }

  public long place() {
    return hash(HOST + "\n" + path);
  }

  /** The time tells it from a deleted file whose number it was given. */
  public long inode() {
    return hash(HOST + "\n" + key + created);
  }

  public long stamp() {
    return hash(toString());
  }

  public long changedAt() {
    return ChronoUnit.MICROS.between(Instant.EPOCH, changed);
  }

  public boolean isCurrent() {
    return of(path).equals(Optional.of(this));
  }

  /**
   * Waits until any further change would show in the timestamps, and tells whether this state will
   * then stand for what is read.
   */
  public boolean settle() {
    Duration tick = changed.equals(changed.truncatedTo(ChronoUnit.SECONDS)) ? COARSE_TICK : TICK;
    return !changed.isAfter(Instant.now()) && staysUntil(changed.plus(tick));
  }

  /** Waits for the moment, and tells whether the file is still the same. */
  boolean staysUntil(Instant moment) {
    while (Instant.now().isBefore(moment)) {
      LockSupport.parkNanos(Duration.between(Instant.now(), moment).toNanos());
    }
    return isCurrent();
  }

  /** The bytes in a range, or fewer if the file ends before. */
  static byte[] read(Path file, long from, long to) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return Channels.newInputStream(channel.position(from)).readNBytes(Math.toIntExact(to - from));
    }
  }

  private static long hash(String text) {
    UUID digest = UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8));
    return digest.getMostSignificantBits() ^ digest.getLeastSignificantBits();
  }

  /** Asking Java for the name would also ask a name server for its address. */
  private static String hostName() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/hostname"));
    } catch (IOException notLinux) {
      return Objects.requireNonNullElse(System.getenv("HOSTNAME"), "");
    }
  }
}
