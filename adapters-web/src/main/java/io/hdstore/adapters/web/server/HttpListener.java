package io.hdstore.adapters.web.server;

import io.hdstore.domain.error.ErrorCode;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.web.reactive.function.server.HandlerStrategies;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.Http11SslContextSpec;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.tcp.SslProvider;

/** Serves routes on one address. */
public final class HttpListener implements AutoCloseable {
  private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

  private final ChannelGroup connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
  private final DisposableServer server;

  /**
   * @param tls the certificate and key, or null for plain text
   * @throws BindException if the address is taken, or is not one of this machine's
   */
  public HttpListener(
      InetSocketAddress address,
      @Nullable KeyManagerFactory tls,
      Access access,
      RouterFunction<ServerResponse> routes)
      throws BindException {
    HandlerStrategies strategies =
        HandlerStrategies.empty().webFilter(access).exceptionHandler(new ErrorReplies()).build();
    var adapter = new ReactorHttpHandlerAdapter(RouterFunctions.toHttpHandler(routes, strategies));
    try {
      server =
          encrypting(HttpServer.create(), tls)
              .bindAddress(() -> address)
              .channelGroup(connections)
              .idleTimeout(SILENCE_LIMIT)
              .readTimeout(SILENCE_LIMIT)
              .handle(
                  (request, response) ->
                      adapter
                          .apply(request, response.header("X-Content-Type-Options", "nosniff"))
                          .then(Mono.defer(() -> explainBadTarget(response))))
              .bindNow();
    } catch (ChannelBindException e) {
      throw new BindException("the port is in use, or the address is not this machine's");
    }
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) server.address();
  }

  /** Stops listening and closes every connection, which cancels its query. */
  @Override
  public void close() {
    server.channel().close().awaitUninterruptibly();
    connections.close().awaitUninterruptibly();
  }

  private static HttpServer encrypting(HttpServer server, @Nullable KeyManagerFactory tls) {
    return tls == null
        ? server
        : server.secure(
            spec ->
                spec.sslContext(
                    (SslProvider.GenericSslContextSpec<?>) Http11SslContextSpec.forServer(tls)));
  }

  /** Spring refuses a target that is no URI before any route sees it, and gives no reason. */
  private static Mono<Void> explainBadTarget(HttpServerResponse response) {
    if (response.hasSentHeaders()
        || response.status().code() != 400
        || response.responseHeaders().contains(HttpHeaderNames.CONTENT_TYPE)) {
      return Mono.empty();
    }
    var error = new ErrorBody(ErrorCode.INVALID_REQUEST.label(), "Cannot read the request's URL");
    return response
        .header(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
        .sendByteArray(Mono.just(error.toLine()))
        .then();
  }
}
