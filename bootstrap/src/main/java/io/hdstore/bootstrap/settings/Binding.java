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
    String passwordFile = door.variable("PASSWORD_FILE");
    Optional<String> password = variables.password(passwordFile);
    if (password.isEmpty() && !address.getAddress().isLoopbackAddress()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot listen on %s without a password, because other machines can reach it. Set %s, or change %s"
              .formatted(parts.group(), passwordFile, name));
    }
    return new Binding(door, address, text.isPresent(), password.orElse(null));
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
