package io.hdstore.adapters.fhdwp.results;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a caller listens for results.
 *
 * @param host what storage nodes are told to connect to
 * @param bind the one local address that the listener takes; port 0 picks a free one
 */
public record ReturnRoute(String host, InetSocketAddress bind) {
  public static final String SUBNET = "FERMIHDI_DATA_PLANE_SUBNET";
  public static final String HOST = "FERMIHDI_DATA_RETURN_HOST";
  public static final String PORT = "FERMIHDI_DATA_RETURN_PORT";
  public static final String DEFAULT_SUBNET = "10.150.0.0/24";
  public static final int SQL_PORT = 6989;
  public static final int SDK_PORT = 6987;

  public static ReturnRoute loopback(int port) {
    return at(InetAddress.getLoopbackAddress(), port);
  }

  /**
   * Takes the host that the settings name, else the local address in the data plane's subnet, else
   * the one that reaches the proxy, else loopback.
   *
   * @param settings such as {@code System::getenv}
   * @param proxyHost the proxy's, or in direct mode the DMS's; null if it is in this process
   */
  public static ReturnRoute discover(
      Function<String, @Nullable String> settings, int defaultPort, @Nullable String proxyHost) {
    Function<String, Optional<String>> given =
        name ->
            Optional.ofNullable(settings.apply(name))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    int port = given.apply(PORT).map(ReturnRoute::port).orElse(defaultPort);
    try {
      List<InetAddress> own =
          NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).toList();
      Optional<String> host = given.apply(HOST);
      InetAddress named = host.isEmpty() ? null : ifLocal(host.get(), own);
      if (named != null) {
        return new ReturnRoute(host.orElseThrow(), new InetSocketAddress(named, port));
      }
      InetAddress toward = proxyHost == null ? InetAddress.getLoopbackAddress() : toward(proxyHost);
      Optional<String> subnet = given.apply(SUBNET);
      // A deployment on loopback stays there, even on a host that has the default subnet.
      InetAddress found =
          subnet.isEmpty() && toward.isLoopbackAddress()
              ? toward
              : within(subnet.orElse(DEFAULT_SUBNET), own).orElse(toward);
      ReturnRoute route = at(found, port);
      // A host that is not local is an address that something forwards to this one.
      return host.isEmpty() ? route : new ReturnRoute(host.get(), route.bind());
    } catch (IOException failure) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE,
          "Cannot find a return address for results (%s). Set %s"
              .formatted(failure.getMessage(), HOST),
          failure);
    }
  }

  private static ReturnRoute at(InetAddress address, int port) {
    return new ReturnRoute(NetUtil.toAddressString(address), new InetSocketAddress(address, port));
  }

  private static @Nullable InetAddress ifLocal(String host, List<InetAddress> own) {
    InetAddress address = new InetSocketAddress(host, 0).getAddress();
    if (address != null && address.isAnyLocalAddress()) {
      throw invalid(HOST, host, "an address at which storage nodes reach this host");
    }
    return address != null && (address.isLoopbackAddress() || own.contains(address))
        ? address
        : null;
  }

  /** Connecting a UDP socket picks the route, and sends nothing. */
  private static InetAddress toward(String host) throws IOException {
    InetAddress target = InetAddress.getByName(host);
    if (target.isLoopbackAddress() || target.isAnyLocalAddress()) {
      return InetAddress.getLoopbackAddress();
    }
    try (DatagramSocket socket = new DatagramSocket()) {
      socket.connect(new InetSocketAddress(target, SQL_PORT));
      return socket.getLocalAddress();
    }
  }

  private static Optional<InetAddress> within(String subnet, List<InetAddress> own) {
    try {
      String[] parts = subnet.split("/", 2);
      InetAddress base = InetAddress.ofLiteral(parts[0]);
      int bits = Integer.parseInt(parts.length == 2 ? parts[1] : "");
      var rule = new IpSubnetFilterRule(base, bits, IpFilterRuleType.ACCEPT);
      return own.stream()
          .filter(address -> address.getClass() == base.getClass())
          .filter(address -> rule.matches(new InetSocketAddress(address, 0)))
          .findFirst();
    } catch (IllegalArgumentException _) {
      throw invalid(SUBNET, subnet, "a network such as " + DEFAULT_SUBNET);
    }
  }

  private static int port(String text) {
    if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 0xffff) {
      throw invalid(PORT, text, "a port from 0 to 65535");
    }
    return Integer.parseInt(text);
  }

  private static HdException invalid(String setting, String value, String expected) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "%s is \"%s\", and must be %s".formatted(setting, value, expected));
  }
}
