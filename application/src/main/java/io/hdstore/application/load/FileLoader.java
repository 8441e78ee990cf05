package io.hdstore.application.load;

import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.lookup.Replacement;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Loads files through the proxy, into the schema of the dataset, of the request or of the data. */
public final class FileLoader implements Loader {
  private final Proxy proxy;
  private final Caller caller;
  private final FileReader files;
  private final Executor executor;
  private final long interval;
  private final TraceLoader traces;

  public FileLoader(Proxy proxy, FileReader files, Executor executor) {
    this(proxy, new LocalResults(), files, executor, Schema.DEFAULT_INTERVAL);
  }

  /**
   * @param interval the batch width of the schemas that it infers
   */
  public FileLoader(
      Proxy proxy, ResultListener results, FileReader files, Executor executor, long interval) {
    this.caller = new Caller(proxy, results);
    this.interval = interval;
    this.proxy = proxy;
    this.files = files;
    this.executor = executor;
    this.traces = new TraceLoader(proxy, files.traces(), executor, interval);
  }

  @Override
  public Outcome load(Identity identity, Request request, Progress progress) {
    try {
      Schema schema = knownSchema(identity, request);
      String timeField = request.timeField();
      if (schema != null && timeField != null) {
        SchemaAgreement.requireTimeField(timeField, schema);
      }
      String version = files.version(request.file());
      SchemaAgreement.requireWayOfLoading(request.repeat(), schema);
      String writeId = schema != null && schema.isLookup() ? null : writeId(request);
      Target target = new Target(identity, request.file(), version, writeId);
      if (schema != null && writeId != null) {
        try (Write write = target.begin(schema)) {
          Optional<Write.Receipt> earlier = write.earlierReceipt();
          if (earlier.isPresent()) {
            return new Outcome(schema, false, earlier.get().records(), true);
          }
        }
      }
      if (traces.takes(request, schema)) {
        return traces.load(identity, request, schema, progress, target);
      }
      return new Load(files, executor, request, schema, interval, progress).run(target);
    } catch (Refusal refusal) {
      throw refusal.naming(request.name());
    }
  }

  private @Nullable Schema knownSchema(Identity identity, Request request) {
    Schema existing = proxy.dataset(identity, request.datasetId()).orElse(null);
    Schema given = request.schema();
    if (given == null) {
      return existing;
    }
    if (existing != null) {
      SchemaAgreement.requireSame(given, existing);
      return existing;
    }
    return given.id().equalsIgnoreCase(request.datasetId())
        ? given
        : new Schema(
                request.datasetId(),
                request.datasetId(),
                given.fields(),
                given.timeField(),
                given.batchField(),
                given.interval())
            .withIndexes(given.indexes());
  }

  private @Nullable String writeId(Request request) {
    return switch (request.repeat()) {
      case Repeat.ByContent _ -> Write.FILE_ID_PREFIX + files.fingerprint(request.file(), executor);
      case Repeat.ByKey byKey -> Write.KEY_ID_PREFIX + byKey.key();
      case Repeat.Never _, Repeat.Replace _ -> null;
    };
  }

  /**
   * Commits only what the fingerprint stands for, since a file that grew would be doubled later.
   */
  private final class Target implements Load.Target {
    private final Identity identity;
    private final Path file;
    private final String version;
    private final @Nullable String writeId;

    Target(Identity identity, Path file, String version, @Nullable String writeId) {
      this.identity = identity;
      this.file = file;
      this.version = version;
      this.writeId = writeId;
    }

    @Override
    public Write begin(Schema dataset) {
      return dataset.isLookup()
          ? new Replacement(proxy, caller, identity, dataset)
          : proxy.beginWrite(identity, dataset, writeId);
    }

    @Override
    public Write.Receipt commit(Write write) {
      if (!files.version(file).equals(version)) {
        throw new Refusal(null, "it changed while it was read; load it once it is complete");
      }
      return write.commit();
    }
  }
}
