package io.hdstore.spark.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.concurrent.CompletableFuture;

/** A request that was answered with success. Closing it early stops the server's work. */
final class Exchange implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ERROR_START = "{\"error\":";

  private static final int REPEATS = 2;

  private final URI url;
  private final Body body = new Body();
  private final CompletableFuture<?> call;
  private volatile int status;

  private Exchange(HttpClient client, HttpRequest request) {
    url = request.uri();
    call =
        client.sendAsync(
            request,
            response -> {
              status = response.statusCode();
              return BodySubscribers.fromSubscriber(body);
            });
    call.exceptionally(
        failure -> {
          body.onError(failure);
          return null;
        });
  }

  /** A kept connection may have closed meanwhile, so the request must be safe to repeat. */
  static Exchange begin(HttpClient client, HttpRequest request) {
    return begin(client, request, REPEATS);
  }

  private static Exchange begin(HttpClient client, HttpRequest request, int repeats) {
    Exchange exchange = new Exchange(client, request);
    try {
      exchange.body.hasMore();
      if (exchange.status / 100 != 2) {
        throw new IOException("The answer has the status " + exchange.status);
      }
      return exchange;
    } catch (IOException failure) {
      try (exchange) {
        if (exchange.status != 0 || failure instanceof InterruptedIOException || repeats == 0) {
          throw exchange.explain(failure);
        }
      }
      return begin(client, request, repeats - 1);
    } catch (RuntimeException killed) {
      exchange.close();
      throw killed;
    }
  }

  ReadableByteChannel body() {
    return body;
  }

  JsonNode document() {
    try {
      return JSON.readTree(Channels.newInputStream(body).readAllBytes());
    } catch (IOException failure) {
      throw explain(failure);
    }
  }

  /** Reads to the end of the body, after which the connection can be used again. */
  void finish() throws IOException {
    if (body.hasMore()) {
      throw new IOException("The answer goes on after its end");
    }
  }

  /** The server's own account if there is one: it ends a failed answer with its error body. */
  HdstoreException explain(Exception failure) {
    String ending = new String(body.ending(), UTF_8);
    int start = ending.lastIndexOf(ERROR_START);
    try {
      if (start >= 0) {
        JsonNode error = JSON.readTree(ending.substring(start)).path("error");
        return new HdstoreException(error.path("code").asText(), error.path("message").asText());
      }
    } catch (IOException cutShort) {
      failure.addSuppressed(cutShort);
    }
    return new HdstoreException(
        "service_unavailable",
        "Cannot get a whole answer from " + url + ": " + failure.getMessage(),
        failure);
  }

  @Override
  public void close() {
    body.close();
    call.cancel(true);
  }
}
