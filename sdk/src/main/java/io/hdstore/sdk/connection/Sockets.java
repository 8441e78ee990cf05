package io.hdstore.sdk.connection;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.adapters.fhdwp.writes.WriteClients;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A connection's threads, clients and listener, which close together. */
final class Sockets implements AutoCloseable {
  private final ClusterTls tls;
  private final Map<String, String> headers;
  private final IntFunction<ReturnRoute> routes;
  private final Network network = new Network();
  private final Transport transport = new Transport();
  private final WriteClients writes;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private @Nullable FhdwpResultListener listener;

  Sockets(ClusterTls tls, Connector<?> settings) {
    this.tls = tls;
    this.headers = Map.copyOf(settings.headers);
    this.routes = settings.routes();
    this.writes = new WriteClients(transport, tls);
    Optional.ofNullable(settings.controlPlane).ifPresent(network::dialFrom);
    Optional.ofNullable(settings.dataPlane).ifPresent(transport::dialFrom);
    closers.addAll(List.of(writes::close, transport::close, network::close));
  }

  /** Closes everything if the link cannot be made. */
  Connection connect(Function<Sockets, Link> linking) {
    try {
      return new Connection(linking.apply(this));
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  ProxyClient toProxy(URI url, ProxyLogin login) {
    ProxyClient proxy = new ProxyClient(network, url, login, writes::toProxy);
    onClose(proxy::close);
    headers.forEach(proxy::addControlHeader);
    return proxy;
  }

  DispatchClients toControllers() {
    DispatchClients clients = new DispatchClients(network, tls, writes::toMember);
    onClose(clients::close);
    return clients;
  }

  synchronized FhdwpResultListener listener() {
    if (closers.isEmpty()) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The connection is closed");
    }
    if (listener == null) {
      listener = listen();
      onClose(listener::close);
    }
    return listener;
  }

  synchronized void onClose(Runnable closer) {
    closers.push(closer);
  }

  @Override
  public synchronized void close() {
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  /** Another program on this host may have the usual port. One that was asked for is kept to. */
  private FhdwpResultListener listen() {
    try {
      return new FhdwpResultListener(transport, tls, routes.apply(ReturnRoute.SDK_PORT));
    } catch (HdException taken) {
      return new FhdwpResultListener(transport, tls, routes.apply(0));
    }
  }
}
