package io.hdstore.bootstrap.command;

import io.hdstore.application.follow.Ending;
import io.hdstore.application.follow.OnChange;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.FileFormat;
import io.hdstore.bootstrap.follow.Endings;
import io.hdstore.bootstrap.follow.FileState;
import io.hdstore.domain.schema.Schema;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code load} command asks for each of its files.
 *
 * @param zone that of the times that have none, if it is known
 * @param finished whether the user vouches that no file goes on
 */
record LoadOrder(
    String dataset,
    @Nullable FileFormat format,
    @Nullable Schema schema,
    @Nullable String timeField,
    @Nullable ZoneId zone,
    boolean isLookup,
    OnChange onChange,
    boolean finished) {
  Ending ending(FileState file, Endings endings) {
    return finished ? Ending.FINISHED : endings.of(file);
  }

  /**
   * @param isCertain whether the state stands for what will be read
   * @param restores whether deleted records are added again
   */
  Origin origin(FileState file, boolean isCertain, Ending ending, long former, boolean restores) {
    return new Origin(
        file.place(),
        file.inode(),
        isCertain ? file.stamp() : 0,
        file.changedAt(),
        finished ? -1 : file.size(),
        ending,
        former,
        restores,
        onChange,
        null);
  }
}
