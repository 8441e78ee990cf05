package io.hdstore.adapters.proxy.grpc;

import io.grpc.netty.GrpcSslContexts;
import io.hdstore.adapters.proxy.Tls;
import io.hdstore.adapters.proxy.v1.Target;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.HdException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;

/** What the server and the client agree on. */
final class Grpc {
  /** The least that gRPC allows between pings. */
  static final int PING_SECONDS = 10;

  /** A fixed window spares the pings with which gRPC would size it after every message. */
  static final int WINDOW_BYTES = 4 << 20;

  static final String CHANGE = "change";
  static final String POSITIONS = "positions";
  static final String VERDICT = "verdict";
  static final String INDEXES = "indexes";

  private Grpc() {}

  static SslContext tls(SslContextBuilder builder) {
    return Tls.build(GrpcSslContexts.configure(builder, SslProvider.JDK).ciphers(null));
  }

  static Target target(Role role) {
    return Target.valueOf("TARGET_" + role.name());
  }

  static Role role(Target target) {
    return switch (target) {
      case TARGET_CONTROLLER -> Role.CONTROLLER;
      case TARGET_STORAGE -> Role.STORAGE;
      case TARGET_FILTER -> Role.FILTER;
      case UNRECOGNIZED -> throw HdException.invalid("The call's target is not known");
    };
  }
}
