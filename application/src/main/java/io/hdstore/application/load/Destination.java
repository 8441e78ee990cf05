package io.hdstore.application.load;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where the rows of one file go, and how a second load of them is recognised. */
interface Destination {
  /**
   * What a reader has learnt by the file's end.
   *
   * @param creates whether a commit creates the dataset with an inferred schema
   */
  record Read(
      Schema schema,
      boolean creates,
      @Nullable FileFormat format,
      Conventions conventions,
      Finish finish,
      @Nullable Bookmark bookmark,
      List<String> notices) {
    Loader.Outcome outcome(Write.Receipt receipt) {
      return new Loader.Outcome(
          schema,
          creates && !receipt.duplicate(),
          receipt.records(),
          receipt.duplicate(),
          notices,
          null);
    }
  }

  Source open(@Nullable FileFormat format);

  /** How many first records an excerpt repeats. They are read, and not written. */
  default int repeated() {
    return 0;
  }

  /** For an excerpt: how the whole file spells values. */
  default @Nullable Conventions excerptConventions() {
    return null;
  }

  /**
   * @param hashes gives those of the rows being appended, which must stay the same as the file
   *     grows
   */
  Write begin(Schema dataset, Function<Rows, long[]> hashes);

  Loader.Outcome commit(Write write, Read read);
}
