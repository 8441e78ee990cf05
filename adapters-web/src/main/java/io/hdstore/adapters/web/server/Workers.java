package io.hdstore.adapters.web.server;

import java.io.IOException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/**
 * Runs handlers that block, each on a thread of its own. These are platform threads, because a
 * query spends its time in native code, where a virtual thread would hold its carrier.
 */
public final class Workers implements AutoCloseable {
  private static final int MAX_REQUESTS = 256;

  private final ExecutorService threads =
      new ThreadPoolExecutor(
          0,
          MAX_REQUESTS,
          1,
          TimeUnit.MINUTES,
          new SynchronousQueue<>(),
          Thread.ofPlatform().daemon().name("http-", 0).factory());

  /** Makes one reply, and may block. */
  public interface Job {
    void run(Reply reply) throws IOException;
  }

  /** Makes the reply to a request's body, and may block. */
  public interface DocumentJob {
    void run(byte[] body, Reply reply) throws IOException;
  }

  public Mono<ServerResponse> respond(Job job) {
    return ServerResponse.ok().body((response, context) -> run(job, response));
  }

  /** Reads the request's document first, so that no thread waits for a slow sender. */
  public Mono<ServerResponse> respond(ServerRequest request, DocumentJob job) {
    return Bodies.document(request).flatMap(body -> respond(reply -> job.run(body, reply)));
  }

  /** Waits for the handlers, which end once their connections have closed. */
  @Override
  public void close() {
    threads.close();
  }

  private Mono<Void> run(Job job, ServerHttpResponse response) {
    Sinks.One<Mono<Void>> start = Sinks.one();
    Reply reply = new Reply(response, start);
    try {
      threads.execute(() -> work(job, reply));
    } catch (RejectedExecutionException e) {
      return Mono.error(
          new ResponseStatusException(
              HttpStatus.SERVICE_UNAVAILABLE,
              "The service is busy with its limit of " + MAX_REQUESTS + " requests. Try again"));
    }
    return start.asMono().flatMap(sending -> sending).doFinally(signal -> reply.abandon());
  }

  private static void work(Job job, Reply reply) {
    try {
      job.run(reply);
      reply.finish();
    } catch (IOException | RuntimeException | Error e) {
      reply.fail(e);
    }
  }
}
