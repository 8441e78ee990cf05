package io.hdstore.bootstrap.follow;

import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.Bookmark;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lets a text file that has only been appended to be loaded by an excerpt, and not parsed again.
 * Its earlier bytes must be found to have the same checksum.
 */
public final class Resumption {
  /** A smaller file is read whole, which notices any change in it. */
  private static final long LEAST_SIZE = 1 << 18;

  private static final int MAX_OPENING = 4 << 20;

  private final FileState file;
  private final Loader.Reached reached;
  private final Checksum checksum;
  private final byte[] opening;
  private final int repeated;
  private final long end;

  private Resumption(
      FileState file,
      Loader.Reached reached,
      Checksum checksum,
      byte[] opening,
      int repeated,
      long end) {
    this.file = file;
    this.reached = reached;
    this.checksum = checksum;
    this.opening = opening;
    this.repeated = repeated;
    this.end = end;
  }

  /** To be taken before the file is loaded. Null if it is always read whole. */
  public static @Nullable Checksum start(FileState file) throws IOException {
    return file.size() < LEAST_SIZE ? null : Checksum.of(file);
  }

  /** What the load of a whole file leads to, if the next can do with an excerpt. */
  public static @Nullable Resumption afterWhole(
      FileState file, @Nullable Checksum start, Loader.Outcome outcome) throws IOException {
    return start == null ? null : after(file, start, file.path(), 0, outcome.reached());
  }

  public @Nullable Resumption afterExcerpt(
      FileState now, Checksum checked, Path excerpt, Loader.Outcome outcome) throws IOException {
    return after(now, checked, excerpt, end - opening.length, outcome.reached());
  }

  /** Writes the excerpt, or returns null if the file has done anything but grow. */
  public @Nullable Checksum writeExcerpt(FileState now, Path excerpt) throws IOException {
    if (!now.key().equals(file.key()) || now.size() < Math.max(end, file.size())) {
      return null;
    }
    Files.write(excerpt, opening);
    try (FileChannel in = FileChannel.open(file.path());
        FileChannel out = FileChannel.open(excerpt, StandardOpenOption.APPEND)) {
      for (long at = end, count; at < now.size(); at += count) {
        count = in.transferTo(at, now.size() - at, out);
        if (count == 0) {
          return null;
        }
      }
    }
    return checksum.extendedTo(now);
  }

  /** How long it takes to check the earlier bytes. */
  public Duration cost() {
    return checksum.cost();
  }

  public @Nullable FileFormat format() {
    return reached.format();
  }

  public Origin originOf(Path excerpt, Origin whole) throws IOException {
    return whole.of(
        new Origin.Excerpt(reached.rows(), repeated), Files.size(excerpt), reached.first());
  }

  /**
   * @param shift what an offset at the end of the loaded file lacks to be one in the whole file
   */
  private static @Nullable Resumption after(
      FileState file, Checksum checksum, Path loaded, long shift, Loader.@Nullable Reached reached)
      throws IOException {
    Bookmark bookmark = reached == null || reached.rows() == 0 ? null : reached.bookmark();
    if (reached == null
        || bookmark == null
        || bookmark.end() + shift < LEAST_SIZE
        || bookmark.opening().stream().mapToLong(span -> span.to() - span.from()).sum()
            > MAX_OPENING) {
      return null;
    }
    ByteArrayOutputStream opening = new ByteArrayOutputStream();
    for (Bookmark.Span span : bookmark.opening()) {
      if (opening.size() > 0) {
        opening.write('\n');
      }
      opening.write(FileState.read(loaded, span.from(), span.to()));
    }
    return new Resumption(
        file, reached, checksum, opening.toByteArray(), bookmark.records(), bookmark.end() + shift);
  }
}
