package io.hdstore.adapters.flight;

import io.grpc.Contexts;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.StatusRuntimeException;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Throttle;
import io.hdstore.application.access.User;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds out who makes each call, and refuses it before any of its messages is read. */
final class Admission implements ServerInterceptor {
  private static final Metadata.Key<String> AUTHORIZATION = header("authorization");

  /** How far a query may run ahead of a client that does not read. */
  private static final int UNSENT_BYTES = 2 << 20;

  private final Gate gate;
  private final Passes passes;
  private final Throttle throttle = new Throttle(System::nanoTime);
  private final Metadata.Key<String> gatewayUser;

  Admission(Gate gate) {
    this.gate = gate;
    this.passes = new Passes(gate);
    this.gatewayUser = header(gate.gateways().userHeader());
  }

  static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  @Override
  public <Q, R> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
    Caller caller;
    try {
      Credentials credentials = Credentials.fromHeader(headers.get(AUTHORIZATION));
      Optional<Identity> known =
          vouchedFor(call, headers).or(() -> passes.holder(credentials.secret()));
      User expected =
          known.isEmpty() && isHandshake(call) ? gate.expected(credentials.user()) : null;
      caller =
          Connections.caller(
              call.getAttributes(),
              known.orElseGet(
                  () -> throttle.attempt(peer(call), credentials, () -> gate.admit(credentials))));
      if (expected != null) {
        Metadata reply = new Metadata();
        reply.put(AUTHORIZATION, "Bearer " + passes.issue(expected));
        call.sendHeaders(reply);
      }
    } catch (HdException refusal) {
      StatusRuntimeException failure = Failures.status(refusal);
      call.close(failure.getStatus(), failure.getTrailers());
      return new ServerCall.Listener<>() {};
    }
    call.setOnReadyThreshold(UNSENT_BYTES);
    return Contexts.interceptCall(caller.context(), call, headers, next);
  }

  private static boolean isHandshake(ServerCall<?, ?> call) {
    return "Handshake".equals(call.getMethodDescriptor().getBareMethodName());
  }

  private Optional<Identity> vouchedFor(ServerCall<?, ?> call, Metadata headers) {
    List<String> names = new ArrayList<>();
    Objects.requireNonNullElse(headers.getAll(gatewayUser), List.<String>of()).forEach(names::add);
    return gate.gateways().vouchedFor(peer(call), names);
  }

  private static @Nullable InetAddress peer(ServerCall<?, ?> call) {
    SocketAddress peer = call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR);
    return peer instanceof InetSocketAddress socket ? socket.getAddress() : null;
  }
}
