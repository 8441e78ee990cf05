package io.hdstore.application.load;

import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.follow.ChangedFile;
import io.hdstore.application.follow.FollowedFile;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.follow.StartAgain;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Loads files through the proxy, into the schema of the dataset, of the request or of the data. */
public final class FileLoader implements Loader {
  private static final int ATTEMPTS = 8;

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
    for (int attempt = 1; ; attempt++) {
      try {
        return attempt(identity, request, progress);
      } catch (Refusal refusal) {
        throw refusal.naming(request.name());
      } catch (ChangedFile changed) {
        throw new Refusal(ErrorCode.FILE_CHANGED, null, changed.reason()).naming(request.name());
      } catch (HdException failure) {
        // Another load of the same file has come first, and has left less to do.
        if (failure.code() != ErrorCode.POSITION_CONFLICT || attempt == ATTEMPTS) {
          throw failure;
        }
      }
    }
  }

  private Outcome attempt(Identity identity, Request request, Progress progress) {
    Schema schema = knownSchema(identity, request);
    String timeField = request.timeField();
    if (schema != null && timeField != null) {
      SchemaAgreement.requireTimeField(timeField, schema);
    }
    WholeFile whole = new WholeFile(proxy, caller, identity, files, request);
    SchemaAgreement.requireWayOfLoading(request.repeat(), schema);
    if (schema != null && request.repeat() instanceof Repeat.ByKey) {
      try (Write write = whole.begin(schema)) {
        Optional<Write.Receipt> earlier = write.earlierReceipt();
        if (earlier.isPresent()) {
          return new Outcome(schema, false, earlier.get().records(), true);
        }
      }
    }
    Destination destination = whole;
    if (request.repeat() instanceof Repeat.ByContent(var _, Origin origin)
        && (schema == null || !schema.isLookup())) {
      FollowedFile followed = new FollowedFile(proxy, identity, request.datasetId(), origin);
      destination = new NewRecords(followed, origin, whole, files, request);
    }
    for (int reading = 0; reading < ATTEMPTS; reading++) {
      try {
        return traces.takes(request, schema)
            ? traces.load(identity, request, schema, progress, destination)
            : new Load(executor, request, schema, interval, progress, destination).run();
      } catch (StartAgain wiser) {
        progress.advanced(0, -1);
      }
    }
    throw Refusal.changedWhileRead();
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
}
