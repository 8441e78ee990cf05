package io.hdstore.adapters.pgwire;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How the PostgreSQL listener runs.
 *
 * @param address where it listens; port 0 takes a free one
 * @param password what every user must give, or null to let anyone in, which only loopback may
 * @param maxConnections the most sessions at once
 * @param maxMessageBytes the largest statement, or set of parameters
 * @param startupTimeout how long a client may take to log in
 * @param stallTimeout how long a client may leave a response unread
 */
public record PostgresSettings(
    InetSocketAddress address,
    @Nullable String password,
    int maxConnections,
    int maxMessageBytes,
    Duration startupTimeout,
    Duration stallTimeout) {
  public PostgresSettings {
    if (address.isUnresolved()) {
      throw refusal(address, "the host is unknown");
    }
    if (password == null && !address.getAddress().isLoopbackAddress()) {
      throw refusal(address, "off loopback it needs a password. Set HD_SQL_PGWIRE_PASSWORD_FILE");
    }
    if (password != null && password.isEmpty()) {
      throw refusal(address, "the password is empty");
    }
  }

  /** The default limits. */
  public static PostgresSettings of(InetSocketAddress address, @Nullable String password) {
    return new PostgresSettings(
        address, password, 200, 16 << 20, Duration.ofSeconds(10), Duration.ofMinutes(5));
  }

  /** Leaves the password out. */
  @Override
  public String toString() {
    return "PostgreSQL listener on " + address;
  }

  static HdException refusal(InetSocketAddress address, String reason) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "Cannot listen for PostgreSQL clients on %s:%s: %s"
            .formatted(address.getHostString(), address.getPort(), reason));
  }
}
