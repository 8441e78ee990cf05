package io.hdstore.application.load;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.follow.FollowedFile;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.follow.Reading;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes those of a file's records that the dataset lacks.
 *
 * @param whole for a file that turns out to be a lookup table
 */
record NewRecords(
    FollowedFile followed, Origin origin, WholeFile whole, FileReader files, Loader.Request request)
    implements Destination {
  @Override
  public Source open(@Nullable FileFormat format) {
    return files.open(request.file(), request.name(), format, followed.ending(), origin.size());
  }

  @Override
  public int repeated() {
    Origin.Excerpt excerpt = origin.excerpt();
    return excerpt == null ? 0 : Math.max(0, excerpt.repeated());
  }

  @Override
  public @Nullable Conventions excerptConventions() {
    return origin.excerpt() != null ? Conventions.ofBits(followed.spelling()) : null;
  }

  @Override
  public Write begin(Schema dataset, Function<Rows, long[]> hashes) {
    return dataset.isLookup() ? whole.begin(dataset, hashes) : followed.begin(dataset, hashes);
  }

  @Override
  public Loader.Outcome commit(Write write, Read read) {
    if (!(write instanceof Reading reading)) {
      return whole.commit(write, read);
    }
    if (read.finish() == Finish.SEALED) {
      whole.requireUnchanged();
    }
    FollowedFile.Result result = reading.finish(read.finish(), read.conventions().bits());
    boolean duplicate = result.wasKnown() && result.added() == 0;
    return new Loader.Outcome(
        read.schema(),
        read.creates() && !result.wasKnown(),
        duplicate ? result.rows() : result.added(),
        duplicate,
        Stream.concat(read.notices().stream(), result.notices().stream()).toList(),
        new Loader.Reached(
            result.first(),
            result.rows(),
            read.finish() == Finish.CUT,
            read.format(),
            read.bookmark()));
  }
}
