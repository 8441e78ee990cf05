package io.hdstore.application.load;

import io.hdstore.application.follow.Finish;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file, whose records are read once, in order and in bounded memory. */
public interface Source extends AutoCloseable {
  /** The next records, or null at the end. The first call never gives null, but may give none. */
  @Nullable SourceRows next();

  /** How much of the file has been read, from 0 to 1. */
  double fraction();

  /** Sentences about whatever has been left out so far. */
  default List<String> notices() {
    return List.of();
  }

  /** How the file ended, once every record has been read. */
  default Finish finish() {
    return Finish.SEALED;
  }

  /** Once every record has been read; null if the file can only be read from its start. */
  default @Nullable Bookmark bookmark() {
    return null;
  }

  @Override
  void close();
}
