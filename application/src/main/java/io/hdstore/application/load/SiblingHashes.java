package io.hdstore.application.load;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lets the traces of one load use each other's hashes, as a forked process uses its parent's. It
 * runs where the files are, and reads the others only once a trace needs them. Any thread may use
 * it.
 */
public final class SiblingHashes {
  private final TraceReader reader;
  private final List<Path> files;
  private final Executor executor;
  private TraceReader.@Nullable Hashes hashes;

  public SiblingHashes(TraceReader reader, List<Path> files, Executor executor) {
    this.reader = reader;
    this.files = List.copyOf(files);
    this.executor = executor;
  }

  /** Loads one of the files, of any format. */
  public Loader.Outcome load(
      Loader.Request request,
      Loader.Progress progress,
      BiFunction<Loader.Request, Loader.Progress, Loader.Outcome> loader) {
    try {
      return loader.apply(files.size() > 1 ? request.withHashes(null) : request, progress);
    } catch (MissingHashes missing) {
      Map<String, String> meanings = hashes(progress).meaningsOf(missing.hashes());
      return loader.apply(request.withHashes(meanings), progress);
    }
  }

  private synchronized TraceReader.Hashes hashes(Loader.Progress progress) {
    if (hashes == null) {
      hashes = reader.hashesIn(files, executor, (_, _) -> progress.advanced(0, -1));
    }
    return hashes;
  }
}
