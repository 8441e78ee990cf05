package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Bodies;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.MissingHashes;
import io.hdstore.application.load.Zoning;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.upload.Spool;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Takes uploads, and hands each to the loader as one write. */
final class Loads {

  private static final long PROGRESS_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final Map<String, FileFormat> FORMATS =
      Map.ofEntries(
          Map.entry("text/csv", FileFormat.CSV),
          Map.entry("text/tab-separated-values", FileFormat.TSV),
          Map.entry("application/json", FileFormat.JSONL),
          Map.entry("application/jsonl", FileFormat.JSONL),
          Map.entry("application/jsonlines", FileFormat.JSONL),
          Map.entry("application/x-jsonlines", FileFormat.JSONL),
          Map.entry("application/ndjson", FileFormat.JSONL),
          Map.entry("application/x-ndjson", FileFormat.JSONL),
          Map.entry("application/vnd.apache.parquet", FileFormat.PARQUET),
          Map.entry("application/x-parquet", FileFormat.PARQUET),
          Map.entry("application/vnd.apache.arrow.stream", FileFormat.ARROW),
          Map.entry("application/vnd.apache.arrow.file", FileFormat.ARROW));

  /** What clients send when nobody chose a type. The content then tells the format. */
  private static final Set<String> UNTYPED =
      Set.of(
          "",
          "application/octet-stream",
          "application/x-www-form-urlencoded",
          "application/gzip",
          "text/plain");

  private final Loader loader;
  private final Datasets datasets;
  private final Spool spool;
  private final Workers workers;

  Loads(Loader loader, Datasets datasets, Spool spool, Workers workers) {
    this.loader = loader;
    this.datasets = datasets;
    this.spool = spool;
    this.workers = workers;
  }

  Mono<ServerResponse> addRecords(ServerRequest request) {
    return putRecords(
        request, Loader.Repeat.byKey(request.headers().firstHeader("Idempotency-Key")));
  }

  Mono<ServerResponse> replaceRecords(ServerRequest request) {
    return putRecords(request, new Loader.Repeat.Replace());
  }

  private Mono<ServerResponse> putRecords(ServerRequest request, Loader.Repeat repeat) {
    String named = request.queryParam("format").orElse(null);
    FileFormat format = named == null ? format(request) : LoadMessages.format(named);
    ZoneId zone = request.queryParam(LoadMessages.TIME_ZONE).map(Zoning::zoneNamed).orElse(null);
    return workers.respond(
        reply -> {
          boolean bringsItsSchema =
              format != null && (format.holdsFlows() || format == FileFormat.DFTRACER);
          String id = bringsItsSchema ? request.pathVariable("id") : datasets.named(request).id();
          Function<Path, Loader.Outcome> load =
              file ->
                  loader.load(
                      Access.identity(request),
                      new Loader.Request(id, file, "the request", format, null, null, repeat)
                          .withZone(zone),
                      (records, fraction) -> reply.lifecycle().checkRunning());
          try (InputStream body = Bodies.stream(request, spool.limit())) {
            Loader.Outcome outcome = spool.withFile(body::transferTo, load);
            var receipt = Json.object().put("records", outcome.records());
            if (!outcome.notices().isEmpty()) {
              receipt.putPOJO("notices", outcome.notices());
            }
            reply.json(outcome.duplicate() ? receipt.put("duplicate", true) : receipt);
          }
        });
  }

  Mono<ServerResponse> loadUpload(ServerRequest request) {
    return workers.respond(reply -> load(request, reply, /* mayNameFiles= */ false));
  }

  Mono<ServerResponse> loadUploadOrLocalFile(ServerRequest request) {
    return workers.respond(reply -> load(request, reply, /* mayNameFiles= */ true));
  }

  private void load(ServerRequest request, Reply reply, boolean mayNameFiles) throws IOException {
    reply.headers().setContentType(MediaType.APPLICATION_NDJSON);
    try (InputStream body = new BufferedInputStream(Bodies.stream(request, spool.limit()))) {
      JsonNode order = Json.parse(Objects.requireNonNullElse(Bodies.line(body), new byte[0]));
      Map<String, String> hashes = HashLines.read(order, body);
      Function<Path, JsonNode> load =
          file ->
              LoadMessages.outcomeToJson(
                  loader.load(
                      Access.identity(request),
                      LoadMessages.request(order, file).withHashes(hashes),
                      progressTo(reply)));
      Optional<LocalFile> named = LocalFile.in(order);
      if (named.isPresent() && !mayNameFiles) {
        throw new HdException(
            ErrorCode.FORBIDDEN, "Only the data folder's owner may name a file. Send its content");
      }
      JsonNode last =
          named.isEmpty()
              ? spool.withFile(body::transferTo, load)
              : named.get().find().map(load).orElseGet(LoadMessages::sendContent);
      reply.write(Json.toLine(last));
    } catch (MissingHashes missing) {
      reply.write(Json.toLine(LoadMessages.missingHashes(missing)));
    }
  }

  private static Loader.Progress progressTo(Reply reply) {
    return new Loader.Progress() {
      private long reported = System.nanoTime();

      @Override
      public synchronized void advanced(long records, double fraction) {
        reply.lifecycle().checkRunning();
        if (System.nanoTime() - reported > PROGRESS_NANOS) {
          reported = System.nanoTime();
          reply.write(Json.toLine(LoadMessages.progress(records, fraction)));
          reply.push();
        }
      }
    };
  }

  private static @Nullable FileFormat format(ServerRequest request) {
    String encoding = header(request, HttpHeaders.CONTENT_ENCODING);
    if (!Set.of("", "identity", "gzip", "x-gzip").contains(encoding)) {
      throw new ResponseStatusException(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Cannot read the encoding " + encoding + ". Use gzip");
    }
    String type = header(request, HttpHeaders.CONTENT_TYPE);
    if (!FORMATS.containsKey(type) && !UNTYPED.contains(type)) {
      throw new ResponseStatusException(
          HttpStatus.UNSUPPORTED_MEDIA_TYPE,
          "Cannot read " + type + ". Send one of " + new TreeSet<>(FORMATS.keySet()));
    }
    return FORMATS.get(type);
  }

  /** The header's value in lower case, without parameters. */
  private static String header(ServerRequest request, String name) {
    String value = Objects.requireNonNullElse(request.headers().firstHeader(name), "");
    return value.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
  }
}
