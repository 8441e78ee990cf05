package io.hdstore.adapters.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.server.Bodies;
import io.hdstore.adapters.web.server.ErrorBody;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.fault.Faults;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.write.Position;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.answer.AnswerFormat;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.wire.PositionsJson;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.ProtocolException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.databind.JsonNode;

/**
 * The commands' end of the API. It uses {@link HttpURLConnection}, which starts several times
 * faster than the JDK's newer client, and delivers every byte that came before a connection broke.
 */
public final class ApiClient {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int CHUNK = 256 * 1024;

  private final URI service;
  private final @Nullable Credentials credentials;
  private final @Nullable SSLContext trust;
  private final QueryLifecycle lifecycle;

  /**
   * @param trust null for the JDK's own authorities
   * @param lifecycle its end breaks off the request
   */
  public ApiClient(
      URI service,
      @Nullable Credentials credentials,
      @Nullable SSLContext trust,
      QueryLifecycle lifecycle) {
    this.service = service;
    this.credentials = credentials;
    this.trust = trust;
    this.lifecycle = lifecycle;
  }

  /**
   * @throws IOException if {@code out} fails; other failures are {@link HdException}s
   */
  public void query(String script, AnswerFormat format, Consumer<String> notices, OutputStream out)
      throws IOException {
    // No JSON mapper here: making one would take longer than the rest of the command.
    var body = new StringBuilder("{\"sql\":\"");
    JsonStringEncoder.getInstance().quoteAsString(script, body);
    byte[] bytes = body.append("\"}").toString().getBytes(UTF_8);
    HttpURLConnection call = post("/v1/query", format.contentType(), bytes, null);
    for (int i = 0; call.getHeaderField(i) != null; i++) {
      if (Queries.NOTICE_HEADER.equalsIgnoreCase(call.getHeaderFieldKey(i))) {
        notices.accept(URLDecoder.decode(call.getHeaderField(i), UTF_8));
      }
    }
    try (InputStream in = call.getInputStream()) {
      AnswerCopier.copy(in, out, this::broken);
    }
  }

  public List<Schema> datasets() {
    return ask("GET", "/v1/datasets")
        .path("datasets")
        .valueStream()
        .map(JsonNode::toString)
        .map(SchemaJson::read)
        .toList();
  }

  /** Sends a request with no body, and returns the document that answers it. */
  public JsonNode ask(String method, String path) {
    try {
      HttpURLConnection call = open(path);
      call.setRequestMethod(method);
      call.setDoOutput(false);
      connect(call);
      return document(accepted(call));
    } catch (IOException e) {
      throw broken(e);
    }
  }

  public ChangeReport change(DatasetChange change) {
    String path = "/v1/datasets/" + URLEncoder.encode(change.datasetId(), UTF_8) + "/changes";
    return ChangeJson.readReport(
        document(post(path, "application/json", Json.toLine(ChangeJson.toTree(change)), null)));
  }

  public List<Position> positions(String datasetId, String prefix) {
    return PositionsJson.readAnswer(
        exchange("/v1/positions", new PositionsJson(datasetId, prefix).toTree()));
  }

  /** Posts a JSON document, and returns the one that answers it. */
  public JsonNode exchange(String path, JsonNode request) {
    return document(post(path, "application/json", Json.toLine(request), null));
  }

  /** Loads a file by sending it. */
  public Loader.Outcome upload(Loader.Request request, Loader.Progress progress) {
    return LoadMessages.outcome(
        load(LoadMessages.order(request), request, request.file(), progress));
  }

  /** Lets the service read the file, and sends it only if that fails. For the folder's owner. */
  public Loader.Outcome loadInPlace(Loader.Request request, Loader.Progress progress) {
    LocalFile file;
    try {
      file = LocalFile.of(request.file());
    } catch (IOException e) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "Cannot read " + request.name(), e);
    }
    JsonNode last = load(file.addTo(LoadMessages.order(request)), request, null, progress);
    return last.equals(LoadMessages.sendContent())
        ? upload(request, progress)
        : LoadMessages.outcome(last);
  }

  private JsonNode load(
      JsonNode order, Loader.Request request, @Nullable Path file, Loader.Progress progress) {
    HttpURLConnection call =
        post("/v1/loads", "*/*", HashLines.write(order, request.hashes()), file);
    try (InputStream in = new BufferedInputStream(call.getInputStream())) {
      for (byte[] bytes = Bodies.line(in); bytes != null; bytes = Bodies.line(in)) {
        if (bytes.length > 0) {
          Optional<ErrorBody> error = ErrorBody.parse(bytes);
          if (error.isPresent()) {
            throw error.get().toException();
          }
          JsonNode line = Json.parse(bytes);
          if (!LoadMessages.report(line, progress)) {
            return line;
          }
        }
      }
      throw new IOException("The reply ended early");
    } catch (IOException e) {
      throw broken(e);
    }
  }

  /** Sends the bytes and then the file, and returns once the reply has begun well. */
  private HttpURLConnection post(String path, String accept, byte[] start, @Nullable Path file) {
    try {
      HttpURLConnection call = open(path);
      call.setRequestProperty("Accept", accept);
      long size = file == null ? 0 : Files.size(file);
      call.setFixedLengthStreamingMode(start.length + size);
      if (file != null) {
        call.setRequestProperty("Expect", "100-continue"); // A refusal then costs no upload.
      }
      connect(call);
      try (OutputStream out = new BufferedOutputStream(call.getOutputStream(), CHUNK)) {
        out.write(start);
        if (file != null) {
          send(file, size, out);
        }
      } catch (ProtocolException refusedInAdvance) {
        throw refusal(call.getResponseCode(), new byte[0]);
      }
      return accepted(call);
    } catch (IOException e) {
      throw broken(e);
    }
  }

  /** Sends no more than was announced, since the file may be growing. */
  private static void send(Path file, long size, OutputStream out) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] chunk = new byte[CHUNK];
      for (long left = size; left > 0; left -= CHUNK) {
        int length = (int) Math.min(CHUNK, left);
        if (in.readNBytes(chunk, 0, length) < length) {
          throw Refusal.changedWhileRead().naming(file.toString());
        }
        out.write(chunk, 0, length);
      }
    }
  }

  private void connect(HttpURLConnection call) throws IOException {
    call.connect();
    // Disconnecting waits for a read that is under way, so it needs a thread of its own.
    lifecycle.onEnd(() -> Thread.ofPlatform().daemon().start(call::disconnect));
  }

  private HttpURLConnection accepted(HttpURLConnection call) throws IOException {
    if (call.getResponseCode() != HttpURLConnection.HTTP_OK) {
      try (InputStream body = call.getErrorStream()) {
        byte[] bytes = body == null ? new byte[0] : body.readNBytes(Bodies.MAX_DOCUMENT);
        throw refusal(call.getResponseCode(), bytes);
      }
    }
    return call;
  }

  private JsonNode document(HttpURLConnection call) {
    try (InputStream in = call.getInputStream()) {
      return Json.parse(in.readAllBytes());
    } catch (IOException e) {
      throw broken(e);
    }
  }

  private HttpURLConnection open(String path) throws IOException {
    var url = URI.create(service.toString().replaceFirst("/+$", "") + path).toURL();
    var call = (HttpURLConnection) url.openConnection();
    call.setRequestMethod("POST");
    call.setDoOutput(true);
    call.setInstanceFollowRedirects(false);
    call.setConnectTimeout(CONNECT_MILLIS);
    if (trust != null && call instanceof HttpsURLConnection encrypted) {
      encrypted.setSSLSocketFactory(trust.getSocketFactory());
    }
    if (credentials != null) {
      byte[] pair = (credentials.user() + ":" + credentials.secret()).getBytes(UTF_8);
      call.setRequestProperty("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair));
    }
    return call;
  }

  private HdException refusal(int status, byte[] body) {
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      return new HdException(
          ErrorCode.UNAUTHENTICATED,
          service
              + " needs a right password or token. Name its file in HD_SQL_HTTP_PASSWORD_FILE, and"
              + " the user in HD_USER");
    }
    HdException otherwise =
        status == HttpURLConnection.HTTP_ENTITY_TOO_LARGE
            ? new HdException(
                ErrorCode.LIMIT_EXCEEDED,
                "The file is larger than "
                    + service
                    + " takes. Split it, or raise HD_SQL_HTTP_MAX_UPLOAD_MB there")
            : new HdException(
                ErrorCode.UPSTREAM_UNAVAILABLE,
                service
                    + (status < 0 ? " does not speak HTTP" : " answered with status " + status));
    return ErrorBody.parse(body).map(ErrorBody::toException).orElse(otherwise);
  }

  private HdException broken(IOException cause) {
    lifecycle.checkRunning();
    String reason =
        switch (cause) {
          case UnknownHostException _ -> "no such host";
          case SSLHandshakeException refused when isUntrusted(refused) ->
              "its certificate has expired or is from an unknown authority, which HD_TLS_CA_FILE"
                  + " can name";
          default -> Faults.reason(cause, "the system gives no reason");
        };
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE,
        "The connection to the service at " + service + " failed: " + reason,
        cause);
  }

  private static boolean isUntrusted(SSLHandshakeException refused) {
    return refused.getCause() instanceof CertificateException wrong && wrong.getCause() != null;
  }
}
