package io.hdstore.sdk.connection;

import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.URI;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The steps towards a {@link Connection} that both modes have. */
public abstract sealed class Connector<T extends Connector<T>>
    permits DirectConnector, ProxyConnector {
  final URI url;
  final Map<String, String> headers = new LinkedHashMap<>();
  @Nullable InetAddress controlPlane;
  @Nullable InetAddress dataPlane;
  private final Map<String, String> routeSettings = new HashMap<>(System.getenv());

  Connector(String url) {
    this.url = url(url);
  }

  /** Sends the header with each request to the proxy or the DMS, for a gateway. */
  public T controlHeader(String name, String value) {
    headers.put(name, value);
    return self();
  }

  /** Calls the proxy, the DMS and controllers from this interface, or from this local address. */
  public T controlPlaneInterface(String nameOrAddress) {
    controlPlane = localAddress(nameOrAddress);
    return self();
  }

  /** Listens for results on, and sends writes from, this interface or local address. */
  public T dataPlaneInterface(String nameOrAddress) {
    dataPlane = localAddress(nameOrAddress);
    return self();
  }

  /**
   * Tells storage nodes to send results to this host, which may be one that forwards to this.
   *
   * @param port the one to listen on, or 0 for any that is free
   */
  public T returnAddress(String host, int port) {
    routeSettings.put(ReturnRoute.HOST, host);
    routeSettings.put(ReturnRoute.PORT, Integer.toString(port));
    return self();
  }

  /** Reaches the service, and fails at once if it refuses this program. */
  public abstract Connection connect();

  abstract T self();

  /** Where to listen for results on a port, unless the settings name another. */
  IntFunction<ReturnRoute> routes() {
    Map<String, String> settings = Map.copyOf(routeSettings);
    InetAddress local = dataPlane;
    return port -> {
      ReturnRoute found = ReturnRoute.discover(settings::get, port, url.getHost());
      return local == null
          ? found
          : new ReturnRoute(
              settings.containsKey(ReturnRoute.HOST) ? found.host() : local.getHostAddress(),
              new InetSocketAddress(local, found.bind().getPort()));
    };
  }

  static URI url(String text) {
    try {
      URI url = URI.create(text.strip());
      if ("https".equals(url.getScheme()) && url.getHost() != null && url.getUserInfo() == null) {
        return url;
      }
    } catch (IllegalArgumentException malformed) {
      // Its message would repeat the text, which may hold a password.
    }
    throw invalid("the URL must be as https://HOST:PORT");
  }

  static HdException invalid(String reason) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot connect: " + reason);
  }

  /** Of an interface's addresses, IPv4 comes first. */
  private static InetAddress localAddress(String name) {
    try {
      List<NetworkInterface> all = NetworkInterface.networkInterfaces().toList();
      Optional<Value.Address> literal = Addresses.parse(name);
      return all.stream()
          .flatMap(
              each ->
                  each.inetAddresses()
                      .filter(
                          address ->
                              literal.isEmpty()
                                  ? each.getName().equals(name) && !address.isLinkLocalAddress()
                                  : address.equals(InetAddress.ofLiteral(name))))
          .min(Comparator.comparing(address -> !(address instanceof Inet4Address)))
          .map(Connector::withoutZone)
          .orElseThrow(
              () ->
                  invalid(
                      "this host has no interface or address \"%s\". Its interfaces are %s"
                          .formatted(name, all.stream().map(NetworkInterface::getName).toList())));
    } catch (SocketException failure) {
      throw invalid("this host's interfaces cannot be listed: " + failure.getMessage());
    }
  }

  /** A zone means nothing to the storage node that is told the address. */
  private static InetAddress withoutZone(InetAddress address) {
    return InetAddress.ofLiteral(address.getHostAddress().replaceFirst("%.*", ""));
  }
}
