package io.hdstore.adapters.proxy.grpc;

import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.Objects;
import javax.net.ssl.SSLSession;

/** Tells the service which TLS session a call came by. */
final class Sessions implements ServerInterceptor {
  private static final Context.Key<SSLSession> SESSION = Context.key("session");

  static SSLSession current() {
    return Objects.requireNonNull(SESSION.get());
  }

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    SSLSession session = call.getAttributes().get(io.grpc.Grpc.TRANSPORT_ATTR_SSL_SESSION);
    return Contexts.interceptCall(
        Context.current().withValue(SESSION, session), call, headers, next);
  }
}
