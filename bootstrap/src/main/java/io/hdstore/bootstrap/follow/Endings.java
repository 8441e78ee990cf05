package io.hdstore.bootstrap.follow;

import io.hdstore.application.follow.Ending;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges whether a file's last line may be half written. Any thread may use it. */
public final class Endings {
  private static final Duration RECENT = Duration.ofMinutes(1);

  /** How long a single load waits to see whether a file goes on. */
  private static final Duration MOMENT = Duration.ofMillis(300);

  private static final Duration BETWEEN_SEARCHES = Duration.ofSeconds(1);

  private final Duration pause;
  private Set<Path> written = Set.of();
  private Instant searched = Instant.MIN;

  /**
   * @param pause how long a file counts as being written after its last change
   */
  public Endings(Duration pause) {
    this.pause = pause;
  }

  public Ending of(FileState file) {
    Instant now = Instant.now();
    // A clock that is ahead must not make a file wait for it.
    Instant modified = Collections.min(List.of(file.modified(), file.changed(), now));
    if (!endsALine(file)
        && (modified.plus(pause).isAfter(now)
            || !file.staysUntil(modified.plus(MOMENT))
            || isOpenForWriting(file))) {
      return Ending.OPEN;
    }
    return modified.plus(RECENT).isAfter(now) ? Ending.RECENT : Ending.OLD;
  }

  private static boolean endsALine(FileState file) {
    try {
      return file.size() == 0
          || Arrays.equals(
              FileState.read(file.path(), file.size() - 1, file.size()), new byte[] {'\n'});
    } catch (IOException unreadable) {
      // Its load will say why.
      return true;
    }
  }

  /** Linux shows this for the processes of the same user, and shows all to root. */
  private synchronized boolean isOpenForWriting(FileState file) {
    if (searched.plus(BETWEEN_SEARCHES).isBefore(Instant.now())
        || searched.isBefore(file.changed())) {
      searched = Instant.now();
      written =
          list(Path.of("/proc"), "[0-9]*").stream()
              .flatMap(process -> list(process.resolve("fd"), "*").stream())
              .flatMap(Endings::writtenThrough)
              .collect(Collectors.toSet());
    }
    return written.contains(file.path());
  }

  private static Stream<Path> writtenThrough(Path descriptor) {
    try {
      return Files.getPosixFilePermissions(descriptor, LinkOption.NOFOLLOW_LINKS)
              .contains(PosixFilePermission.OWNER_WRITE)
          ? Stream.of(Files.readSymbolicLink(descriptor))
          : Stream.empty();
    } catch (IOException closedMeanwhile) {
      return Stream.empty();
    }
  }

  private static List<Path> list(Path folder, String glob) {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
      List<Path> all = new ArrayList<>();
      entries.forEach(all::add);
      return all;
    } catch (IOException | DirectoryIteratorException hidden) {
      return List.of();
    }
  }
}
