package io.hdstore.application.load;

import io.hdstore.application.follow.Origin;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Loads one file as one write: whole or not at all. Failures are {@link HdException}s. */
public interface Loader {
  Outcome load(Identity identity, Request request, Progress progress);

  /**
   * @param name what errors call the file
   * @param format null to tell it from the name and the content
   * @param schema creates the dataset if it is missing; null to infer one
   * @param timeField the time index of an inferred schema; null to find it
   * @param zone that of the times that have none; null if nobody knows it
   * @param hashes what other traces define for this one; null to be told of {@link MissingHashes}
   */
  record Request(
      String datasetId,
      Path file,
      String name,
      @Nullable FileFormat format,
      @Nullable Schema schema,
      @Nullable String timeField,
      Repeat repeat,
      @Nullable ZoneId zone,
      @Nullable Map<String, String> hashes) {

    public Request(
        String datasetId,
        Path file,
        String name,
        @Nullable FileFormat format,
        @Nullable Schema schema,
        @Nullable String timeField,
        Repeat repeat) {
      this(datasetId, file, name, format, schema, timeField, repeat, null, Map.of());
    }

    public Request withHashes(@Nullable Map<String, String> meanings) {
      return new Request(datasetId, file, name, format, schema, timeField, repeat, zone, meanings);
    }

    public Request withZone(@Nullable ZoneId other) {
      return new Request(datasetId, file, name, format, schema, timeField, repeat, other, hashes);
    }

    Request in(FileFormat other) {
      return new Request(datasetId, file, name, other, schema, timeField, repeat, zone, hashes);
    }
  }

  /** How a second load of the same records is recognised. */
  sealed interface Repeat {
    int MAX_KEY_LENGTH = 200;

    /** By the caller's idempotency key, if it gave one. */
    static Repeat byKey(@Nullable String key) {
      if (key != null && (key.isBlank() || key.length() > MAX_KEY_LENGTH)) {
        throw new HdException(
            ErrorCode.INVALID_REQUEST,
            "An Idempotency-Key must have 1 to " + MAX_KEY_LENGTH + " characters");
      }
      return key == null ? new Never() : new ByKey(key);
    }

    /**
     * By its records, of which only the new ones are added.
     *
     * @param oneOfSeveral whether other files are to go into the dataset with it
     */
    record ByContent(boolean oneOfSeveral, Origin origin) implements Repeat {
      public ByContent() {
        this(false, Origin.UNKNOWN);
      }
    }

    /** By a key that the caller chose. */
    record ByKey(String key) implements Repeat {}

    /** It is not: the records are added again. */
    record Never() implements Repeat {}

    /** It need not be: the dataset is a lookup table, and each load replaces its records. */
    record Replace() implements Repeat {}
  }

  /**
   * @param inferred whether this load created the dataset with a schema taken from the data
   * @param duplicate whether the records were already there, so that nothing was added
   * @param notices sentences to show the user, such as which lines above the header were left out
   * @param reached null unless the file is known by its content
   */
  record Outcome(
      Schema schema,
      boolean inferred,
      long records,
      boolean duplicate,
      List<String> notices,
      @Nullable Reached reached) {
    public Outcome(Schema schema, boolean inferred, long records, boolean duplicate) {
      this(schema, inferred, records, duplicate, List.of(), null);
    }
  }

  /**
   * How far a file has been taken, for a caller that follows it.
   *
   * @param first the hash of its first record
   * @param rows how many it has given, in this load and earlier ones
   * @param cut whether its last record was left for later
   * @param format the one that it was read in, if its first records showed that
   */
  record Reached(
      long first,
      long rows,
      boolean cut,
      @Nullable FileFormat format,
      @Nullable Bookmark bookmark) {}

  /** Hears how far a load has come, from any thread. */
  interface Progress {
    /**
     * @param fraction of the file, from 0 to 1, or negative if it is unknown
     */
    void advanced(long records, double fraction);
  }
}
