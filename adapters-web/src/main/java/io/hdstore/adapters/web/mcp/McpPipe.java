package io.hdstore.adapters.web.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.adapters.web.server.Bodies;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.query.QueryLifecycle;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The protocol on a pair of streams, with a message on each line. */
public final class McpPipe {
  private static final int MAX_RUNNING = 64;

  /** A script may close the input right after its last request. */
  private static final Duration LAST_ANSWERS = Duration.ofSeconds(10);

  private final Protocol protocol;
  private final OutputStream out;
  private final Set<QueryLifecycle> running = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(Thread.ofPlatform().daemon().name("mcp-", 0).factory());

  public McpPipe(Tools tools, String version, OutputStream out) {
    this.protocol = new Protocol(tools, version);
    this.out = out;
  }

  /**
   * Starts on each request as it comes, until the input ends.
   *
   * @return whether the last requests ended in time
   */
  public boolean serve(InputStream input) {
    InputStream in = new BufferedInputStream(input);
    try {
      for (byte[] line = Bodies.line(in); line != null; line = Bodies.line(in)) {
        if (!new String(line, UTF_8).isBlank()) {
          receive(line);
        }
      }
      threads.shutdown();
      return threads.awaitTermination(LAST_ANSWERS.toMillis(), TimeUnit.MILLISECONDS);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** Cancels whatever still runs, and waits for that to end. */
  public void stop() {
    threads.shutdown();
    running.forEach(QueryLifecycle::cancel);
    threads.close();
  }

  private void receive(byte[] line) {
    Request request;
    try {
      request = Request.read(line);
    } catch (McpException refusal) {
      send(Protocol.Response.refusing(null, refusal));
      return;
    }
    var caller = new Caller(Identity.LOCAL, "", new QueryLifecycle());
    if (request.id() == null) {
      protocol.receive(request, caller);
    } else if (running.size() >= MAX_RUNNING) {
      String busy = MAX_RUNNING + " requests are running, which is the limit. Try again";
      send(
          Protocol.Response.refusing(
              request.id(), new McpException(ErrorCodes.INTERNAL_ERROR, busy)));
    } else {
      protocol.receive(request, caller);
      running.add(caller.lifecycle());
      threads.execute(() -> answer(request, caller));
    }
  }

  /** A cancelled request gets no response. */
  private void answer(Request request, Caller caller) {
    try {
      Protocol.Response response = protocol.answer(request, caller);
      if (caller.lifecycle().state() != QueryLifecycle.State.CANCELLED) {
        send(response);
      }
    } finally {
      caller.lifecycle().complete();
      running.remove(caller.lifecycle());
    }
  }

  private synchronized void send(Protocol.Response response) {
    try {
      out.write(response.json());
      out.write('\n');
      out.flush();
    } catch (IOException readerHasGone) {
      running.forEach(QueryLifecycle::cancel);
    }
  }
}
