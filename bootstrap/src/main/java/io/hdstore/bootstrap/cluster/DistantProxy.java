package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.ForwardingProxy;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.URI;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A door's way to a proxy in another process, wherever that now listens. */
final class DistantProxy extends ForwardingProxy implements AutoCloseable {
  private static final Duration BETWEEN_PROBES = Duration.ofSeconds(2);

  private final Supplier<URI> whereabouts;
  private final Function<URI, ProxyClient> connector;
  private final Thread prober;
  private @Nullable URI url;
  private @Nullable ProxyClient client;
  private volatile boolean connected = true;

  DistantProxy(Supplier<URI> whereabouts, Function<URI, ProxyClient> connector) {
    this.whereabouts = whereabouts;
    this.connector = connector;
    probe();
    prober = Thread.ofPlatform().daemon().name("proxy-probe").start(this::keepProbing);
  }

  /** The address of the proxy that joined first. */
  static URI in(Topology topology) {
    return topology.having(Role.PROXY).stream()
        .filter(member -> !member.revoked())
        .findFirst()
        .map(member -> Ports.url("https", member.host(), member.port(Listener.PROXY)))
        .orElseThrow(() -> new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "No proxy has joined"));
  }

  /** Whether the proxy let this door in when it was last tried. */
  boolean isConnected() {
    return connected;
  }

  @Override
  public synchronized void close() {
    prober.interrupt();
    if (client != null) {
      client.close();
    }
  }

  @Override
  protected synchronized ProxyClient delegate() {
    URI now = whereabouts.get();
    if (client == null || !now.equals(url)) {
      if (client != null) {
        client.close();
      }
      client = connector.apply(now);
      url = now;
    }
    return client;
  }

  private void probe() {
    try {
      delegate().discover(Identity.LOCAL);
      connected = true;
    } catch (HdException failure) {
      if (connected) {
        System.getLogger(DistantProxy.class.getName())
            .log(System.Logger.Level.WARNING, failure.getMessage());
      }
      connected = false;
    }
  }

  private void keepProbing() {
    try {
      while (true) {
        Thread.sleep(BETWEEN_PROBES);
        probe();
      }
    } catch (InterruptedException closed) {
      Thread.currentThread().interrupt();
    }
  }
}
