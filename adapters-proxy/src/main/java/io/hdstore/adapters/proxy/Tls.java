package io.hdstore.adapters.proxy;

import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Trust;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import javax.net.ssl.SSLException;

/** A deployment's TLS, as Netty takes it. */
public final class Tls {
  private Tls() {}

  public static SslContextBuilder server(ClusterTls tls, ClientAuth certificates) {
    return SslContextBuilder.forServer(tls.keyManager())
        .trustManager(tls.trustManager())
        .clientAuth(certificates);
  }

  public static SslContextBuilder client(ClusterTls tls, Trust server) {
    return SslContextBuilder.forClient().keyManager(tls.keyManager()).trustManager(server);
  }

  public static SslContext build(SslContextBuilder builder) {
    try {
      return builder.sslProvider(SslProvider.JDK).protocols(ClusterTls.PROTOCOL).build();
    } catch (SSLException e) {
      throw new IllegalStateException(e);
    }
  }
}
