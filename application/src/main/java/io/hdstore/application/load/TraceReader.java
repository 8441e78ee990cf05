package io.hdstore.application.load;

import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The port through which loads reach DFTracer's traces. Failures are {@link Refusal}s. */
public interface TraceReader {
  /**
   * @param name the name that its owner knows the file by
   */
  boolean recognizes(Path file, String name);

  /** Reads the whole file, since any event may bring a new column or the meaning of a hash. */
  Trace read(Path file, Executor executor, Loader.Progress progress);

  /** Reads the hashes that the traces among these files define. */
  Hashes hashesIn(List<Path> files, Executor executor, Loader.Progress progress);

  /** What the hashes of some traces stand for. */
  interface Hashes {
    /** The meanings of those of a trace's {@link Trace#missingHashes} that have exactly one. */
    Map<String, String> meaningsOf(Set<String> missing);
  }

  /** The events of one file, for one thread. */
  interface Trace extends AutoCloseable {
    /** The hashes that events use and the file does not define. */
    Set<String> missingHashes();

    /** Gives the meanings of missing hashes. It comes before any of the methods below. */
    void define(Map<String, String> meanings);

    /** The schema, with a new field for whatever has no place in it. */
    Schema extend(Schema schema);

    /** The next events, in the file's order and the schema that {@link #extend} last gave. */
    @Nullable Rows next();

    /**
     * A hash of each of this many last events of those that {@link #next} has just given. It is of
     * the event as written, since what its hashes stand for may be defined only as the file grows.
     */
    long[] hashesOfLast(int count);

    long records();

    /** Null if the trace can only be read from its start. */
    @Nullable Bookmark bookmark();

    /** Sentences for the user, once every event has been given. */
    List<String> notices();

    @Override
    void close();
  }
}
