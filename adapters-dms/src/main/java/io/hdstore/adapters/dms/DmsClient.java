package io.hdstore.adapters.dms;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Makes calls over HTTPS. A reply that is late, cut off or not the DMS's makes it unavailable. */
final class DmsClient implements Call.Line, AutoCloseable {
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  private final URI endpoint;
  private final Map<String, String> headers;
  private final Duration timeout;
  private final HttpClient http;

  DmsClient(
      URI endpoint,
      SSLContext context,
      Map<String, String> headers,
      @Nullable InetAddress localAddress,
      Duration timeout) {
    this.endpoint = endpoint;
    this.headers = headers;
    this.timeout = timeout;
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .sslContext(context)
            .sslParameters(new SSLParameters(null, new String[] {ClusterTls.PROTOCOL}))
            .localAddress(localAddress)
            .connectTimeout(timeout)
            .build();
  }

  @Override
  public <Q, A> A call(Call<Q, A> call, Q request) {
    HttpRequest.Builder post =
        HttpRequest.newBuilder(endpoint.resolve(Call.PREFIX + call.name()))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(Objects.requireNonNull(request))));
    headers.forEach(post::header);
    HttpResponse<String> reply = send(post.build(), timeoutOf(request));
    String source =
        "the reply of the DMS at %s (status %d)".formatted(endpoint, reply.statusCode());
    if (reply.statusCode() == 200) {
      return Json.read(reply.body(), call.answer(), ErrorCode.UPSTREAM_UNAVAILABLE, source);
    }
    Call.Reason reason =
        Json.read(reply.body(), Call.Failure.class, ErrorCode.UPSTREAM_UNAVAILABLE, source).error();
    throw new HdException(
        Arrays.stream(ErrorCode.values())
            .filter(code -> code.label().equals(reason.code()))
            .findFirst()
            .orElse(ErrorCode.UPSTREAM_UNAVAILABLE),
        reason.message());
  }

  /** A query may be waiting for the state, and a process that stops should not linger. */
  private Duration timeoutOf(@Nullable Object request) {
    return switch (request) {
      case Call.Watch watch when watch.waits() -> timeout.plus(DmsApi.LONG_POLL);
      case Call.Watch watch when watch.version() > 0 -> timeout.dividedBy(3);
      case Call.Nothing _ -> timeout.dividedBy(2);
      case null, default -> timeout;
    };
  }

  private HttpResponse<String> send(HttpRequest request, Duration limit) {
    var reply = http.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    try {
      return reply.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException failure) {
      for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
        if (cause instanceof HdException refusal) {
          throw new HdException(
              refusal.code(), "Cannot trust the DMS at " + endpoint + ". " + refusal.getMessage());
        }
      }
      throw unavailable(Faults.reason(failure, "no connection"));
    } catch (TimeoutException _) {
      throw unavailable("no answer in " + limit.toMillis() + " ms");
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw unavailable("interrupted");
    } finally {
      reply.cancel(true);
    }
  }

  private HdException unavailable(String why) {
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE, "Cannot reach the DMS at " + endpoint + ": " + why);
  }

  @Override
  public void close() {
    http.shutdownNow();
  }
}
