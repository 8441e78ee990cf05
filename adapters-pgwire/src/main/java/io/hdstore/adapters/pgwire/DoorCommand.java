package io.hdstore.adapters.pgwire;

import io.hdstore.application.sql.Words;
import org.jspecify.annotations.Nullable;

/** A statement about how rows travel, which this door answers and a session never sees. */
sealed interface DoorCommand {

  /**
   * @param held whether the cursor outlives its transaction
   */
  record Declare(String cursor, boolean binary, boolean held, String query)
      implements DoorCommand {}

  /**
   * @param wantsRows false for {@code MOVE}
   */
  record Fetch(String cursor, Direction direction, long count, boolean wantsRows)
      implements DoorCommand {}

  /**
   * @param cursor null for all
   */
  record Close(@Nullable String cursor) implements DoorCommand {}

  record Copy(String query, CopyFormat format) implements DoorCommand {}

  enum Direction {
    /** The next so many rows. */
    FORWARD,
    /** One row, so many places on. */
    RELATIVE,
    /** The row with that number. */
    ABSOLUTE
  }

  /** The query that it runs, or an empty string. */
  default String query() {
    return "";
  }

  /** The command, or null for any other statement. */
  static @Nullable DoorCommand of(String statement) {
    Words words = new Words(statement);
    if (words.accept("DECLARE")) {
      return CursorSyntax.declare(words);
    }
    boolean fetches = words.accept("FETCH");
    if (fetches || words.accept("MOVE")) {
      return CursorSyntax.fetch(words, fetches);
    }
    if (words.accept("CLOSE")) {
      return words.finished(new Close(words.accept("ALL") ? null : words.name()));
    }
    return words.accept("COPY") ? CopySyntax.copy(words) : null;
  }
}
