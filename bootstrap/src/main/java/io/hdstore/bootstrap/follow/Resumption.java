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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lets a text file that has only been appended to be loaded by an excerpt, and not read again. The
 * file's first bytes and those before the bookmark must be found unchanged.
 */
public final class Resumption {
  /** A smaller file is read whole, which notices any change in it. */
  private static final long LEAST_SIZE = 1 << 18;

  private static final int MAX_OPENING = 4 << 20;
  private static final int GUARD = 4096;

  private final FileState file;
  private final Loader.Reached reached;
  private final byte[] start;
  private final byte[] opening;
  private final int repeated;
  private final long end;
  private final byte[] beforeEnd;

  private Resumption(
      FileState file, Loader.Reached reached, byte[] start, byte[] opening, int repeated, long end)
      throws IOException {
    this.file = file;
    this.reached = reached;
    this.start = start;
    this.opening = opening;
    this.repeated = repeated;
    this.end = end;
    this.beforeEnd = FileState.read(file.path(), end - GUARD, end);
  }

  /** The file's first bytes, to be taken before it is loaded. */
  public static byte[] start(FileState file) throws IOException {
    return FileState.read(file.path(), 0, GUARD);
  }

  /** What the load of a whole file leads to, if the next can do with an excerpt. */
  public static @Nullable Resumption afterWhole(
      FileState file, byte[] start, Loader.Outcome outcome) throws IOException {
    return after(file, start, file.path(), 0, outcome.reached());
  }

  public @Nullable Resumption afterExcerpt(FileState now, Path excerpt, Loader.Outcome outcome)
      throws IOException {
    return after(now, start, excerpt, end - opening.length, outcome.reached());
  }

  /** Writes the excerpt, or returns false if the file has done anything but grow. */
  public boolean writeExcerpt(FileState now, Path excerpt) throws IOException {
    if ((now.size() <= file.size() && !now.equals(file)) || !isIntact()) {
      return false;
    }
    Files.write(excerpt, opening);
    try (FileChannel in = FileChannel.open(file.path());
        FileChannel out = FileChannel.open(excerpt, StandardOpenOption.APPEND)) {
      for (long at = end, count; at < now.size(); at += count) {
        count = in.transferTo(at, now.size() - at, out);
        if (count == 0) {
          return false;
        }
      }
    }
    return now.key().equals(file.key()) && isIntact();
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
      FileState file, byte[] start, Path loaded, long shift, Loader.@Nullable Reached reached)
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
    var next =
        new Resumption(
            file,
            reached,
            start,
            opening.toByteArray(),
            bookmark.records(),
            bookmark.end() + shift);
    // The file may have been rotated while it was loaded.
    return next.isIntact() ? next : null;
  }

  private boolean isIntact() throws IOException {
    return FileState.of(file.path())
            .filter(now -> now.key().equals(file.key()) && now.size() >= end)
            .isPresent()
        && Arrays.equals(start(file), start)
        && Arrays.equals(FileState.read(file.path(), end - GUARD, end), beforeEnd);
  }
}
