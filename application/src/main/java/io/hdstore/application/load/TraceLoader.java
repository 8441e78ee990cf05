package io.hdstore.application.load;

import io.hdstore.application.follow.Finish;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Loads DFTracer's traces, several at a time, and adds the fields that each one needs. */
final class TraceLoader {
  /** The share of a load's time that reading the file takes. Writing its events takes the rest. */
  private static final double READING = 0.6;

  private static final int ATTEMPTS = 5;

  private final Proxy proxy;
  private final TraceReader reader;
  private final Executor executor;
  private final long interval;

  private record Settled(Schema schema, boolean created) {}

  TraceLoader(Proxy proxy, TraceReader reader, Executor executor, long interval) {
    this.proxy = proxy;
    this.reader = reader;
    this.executor = executor;
    this.interval = interval;
  }

  /**
   * Whether the file is to be read as a trace.
   *
   * @param schema that of the dataset or of the request, if either has one
   */
  boolean takes(Loader.Request request, @Nullable Schema schema) {
    boolean suits =
        schema != null
            ? TraceSchema.takesTraces(schema)
            : !(request.repeat() instanceof Loader.Repeat.Replace)
                && (request.timeField() == null
                    || request.timeField().equalsIgnoreCase(TraceSchema.TIME));
    if (request.format() == FileFormat.DFTRACER && !suits) {
      throw new Refusal(
          ErrorCode.INVALID_REQUEST,
          null,
          "a trace needs a dataset with the time field ts (datetime) and a field dur, and "
              + request.datasetId()
              + " is not one; load it into a new dataset");
    }
    return request.format() == FileFormat.DFTRACER
        || (request.format() == null && suits && reader.recognizes(request.file(), request.name()));
  }

  Loader.Outcome load(
      Identity identity,
      Loader.Request request,
      @Nullable Schema schema,
      Loader.Progress progress,
      Destination destination) {
    try (TraceReader.Trace trace =
        reader.read(
            request.file(),
            executor,
            (records, fraction) -> progress.advanced(records, READING * fraction))) {
      Map<String, String> meanings = request.hashes();
      Set<String> missing = meanings == null ? trace.missingHashes() : Set.of();
      if (!missing.isEmpty()) {
        throw new MissingHashes(missing);
      }
      trace.define(meanings == null ? Map.of() : meanings);
      Settled settled =
          settle(
              identity,
              schema == null ? TraceSchema.of(request.datasetId(), interval) : schema,
              trace);
      try (Write write =
          destination.begin(settled.schema(), rows -> trace.hashesOfLast(rows.size()))) {
        append(trace, destination.repeated(), write, progress);
        return destination.commit(
            write,
            new Destination.Read(
                settled.schema(),
                settled.created() && schema == null,
                FileFormat.DFTRACER,
                Conventions.ofBits(0),
                Finish.CLEAN,
                trace.bookmark(),
                trace.notices()));
      } catch (InvalidRecord invalid) {
        throw new Refusal("event " + (invalid.position() + 1), invalid.reason());
      }
    }
  }

  private static void append(
      TraceReader.Trace trace, int repeated, Write write, Loader.Progress progress) {
    long written = 0;
    for (Rows rows = trace.next(); rows != null; rows = trace.next()) {
      write.append(rows.slice(Math.clamp(repeated - written, 0, rows.size()), rows.size()));
      written += rows.size();
      progress.advanced(trace.records(), READING + (1 - READING) * written / trace.records());
    }
  }

  /** Stores new fields before the write does, so that no other load gives their IDs away. */
  private synchronized Settled settle(Identity identity, Schema initial, TraceReader.Trace trace) {
    for (int attempt = 1; ; attempt++) {
      Schema stored = proxy.dataset(identity, initial.id()).orElse(null);
      Schema extended = trace.extend(stored == null ? initial : stored);
      try {
        if (!extended.equals(stored)) {
          proxy.createDataset(identity, extended);
        }
        return new Settled(extended, stored == null);
      } catch (HdException refused) {
        // Another process may have added fields in between.
        proxy.refresh(identity);
        if (attempt == ATTEMPTS
            || Objects.equals(stored, proxy.dataset(identity, initial.id()).orElse(null))) {
          throw refused;
        }
      }
    }
  }
}
