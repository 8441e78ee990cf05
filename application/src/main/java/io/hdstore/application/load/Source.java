package io.hdstore.application.load;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file, whose records are read once, in order and in bounded memory. */
public interface Source extends AutoCloseable {
  /** The next records, or null at the end. The first call never gives null, but may give none. */
  @Nullable SourceRows next();

  /** How much of the file has been read, from 0 to 1. */
  double fraction();

  /** Sentences about whatever the file holds that is not a record and was left out. */
  default List<String> notices() {
    return List.of();
  }

  @Override
  void close();
}
