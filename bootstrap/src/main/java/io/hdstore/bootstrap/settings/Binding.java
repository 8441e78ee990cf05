package io.hdstore.bootstrap.settings;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a door listens, and its password.
 *
 * @param chosen whether a setting gave the address
 */
public record Binding(
    Door door, InetSocketAddress address, boolean chosen, @Nullable String password) {
  private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\s]*):)?(\\d{1,5})");

  static Binding read(Door door, Variables variables) {
    String name = door.variable("ADDRESS");
    Optional<String> text = variables.text(name);
    Matcher parts = ADDRESS.matcher(text.orElse(":" + door.defaultPort()));
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
      throw variables.bad(name, "HOST:PORT, or :PORT for loopback, with a port from 0 to 65535");
    }
    String host = Objects.requireNonNullElse(parts.group(1), "");
    var address =
        new InetSocketAddress(
            host.isEmpty() ? "127.0.0.1" : host, Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw variables.bad(name, "an address or a name of this machine");
    }
    Optional<String> password = variables.password(door.variable("PASSWORD_FILE"));
    return new Binding(door, address, text.isPresent(), password.orElse(null));
  }

  /** Whether other machines can reach it. */
  public boolean isExposed() {
    return !address.getAddress().isLoopbackAddress();
  }

  /** Refuses to go on with an exposed door that nobody could log in to. */
  public void requireCredentials(boolean hasUsers) {
    if (isExposed() && password == null && !hasUsers) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot listen on %s:%s without a password, because other machines can reach it. Add a user with \"hdstore user add\", set %s, or change %s"
              .formatted(
                  address.getHostString(),
                  address.getPort(),
                  door.variable("PASSWORD_FILE"),
                  door.variable("ADDRESS")));
    }
  }

  /** The same host, with a port that the system picks. */
  public Binding onFreePort() {
    return new Binding(door, new InetSocketAddress(address.getAddress(), 0), chosen, password);
  }

  /** Leaves the password out. */
  @Override
  public String toString() {
    return door + " " + address;
  }
}
