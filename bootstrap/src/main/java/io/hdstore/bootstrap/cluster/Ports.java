package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a member's listeners, and keeps what to tell the user about them. */
public final class Ports {
  public static final String DMS = "DMS";
  public static final String PROXY = "Proxy";

  private final ClusterSettings settings;
  private final Map<String, String> addresses = new LinkedHashMap<>();

  Ports(ClusterSettings settings) {
    this.settings = settings;
  }

  /** Each listener's address by its title. */
  public Map<String, String> addresses() {
    return addresses;
  }

  /** Opens a port that users and settings name, which therefore stays where it is. */
  <T> T fixed(Port port, Function<InetSocketAddress, T> listen) {
    try {
      return listen.apply(settings.address(port));
    } catch (HdException failure) {
      throw isTaken(failure)
          ? new HdException(
              failure.code(), failure.getMessage() + ". Choose another with " + port.variable())
          : failure;
    }
  }

  /** Opens a port that members learn from the DMS, so any free one will do for the usual one. */
  <T> T announced(Port port, Function<InetSocketAddress, T> listen) {
    return settings.has(port.variable())
        ? fixed(port, listen)
        : orOnFreePort(settings.address(port), listen);
  }

  FhdwpResultListener results(Transport transport, ClusterTls tls, @Nullable String toward) {
    ReturnRoute route =
        ReturnRoute.discover(
            name -> settings.text(name).orElse(null), ReturnRoute.SQL_PORT, toward);
    Function<InetSocketAddress, FhdwpResultListener> listen =
        bind -> new FhdwpResultListener(transport, tls, new ReturnRoute(route.host(), bind));
    FhdwpResultListener listener =
        settings.has(ReturnRoute.PORT)
            ? listen.apply(route.bind())
            : orOnFreePort(route.bind(), listen);
    addresses.put("Results", "fhdwp://" + listener.address());
    return listener;
  }

  /** Returns the port. */
  int note(String title, String scheme, int port) {
    addresses.put(title, url(scheme, settings.host(), port).toString());
    return port;
  }

  static URI url(String scheme, String host, int port) {
    return URI.create(scheme + "://" + new ReturnAddress(host, port, ""));
  }

  private static <T> T orOnFreePort(
      InetSocketAddress usual, Function<InetSocketAddress, T> listen) {
    try {
      return listen.apply(usual);
    } catch (HdException failure) {
      if (!isTaken(failure)) {
        throw failure;
      }
      return listen.apply(new InetSocketAddress(usual.getAddress(), 0));
    }
  }

  private static boolean isTaken(HdException failure) {
    return failure.getCause() instanceof IOException && failure.getMessage().contains("listen");
  }
}
