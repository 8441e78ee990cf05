package io.hdstore.bootstrap.settings;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where a door listens, and its password.
 *
 * @param chosen whether a setting gave the address
 */
public record Binding(
    Door door, InetSocketAddress address, boolean chosen, @Nullable String password) {
  static Binding read(Door door, Variables variables) {
    String name = door.variable("ADDRESS");
    Optional<String> text = variables.text(name);
    InetSocketAddress address = variables.address(name, text.orElse(":" + door.defaultPort()));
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
