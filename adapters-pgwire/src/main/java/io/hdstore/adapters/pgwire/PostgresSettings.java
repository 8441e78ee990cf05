package io.hdstore.adapters.pgwire;

import io.hdstore.application.access.Gate;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * How the PostgreSQL listener runs.
 *
 * @param address where it listens; port 0 takes a free one
 * @param tls null to decline encryption; otherwise an exposed gate's clients must ask for it
 * @param maxConnections the most sessions at once
 * @param maxMessageBytes the largest statement, or set of parameters
 * @param startupTimeout how long a client may take to log in
 * @param stallTimeout how long a client may leave a response unread
 */
public record PostgresSettings(
    InetSocketAddress address,
    Gate gate,
    @Nullable SSLContext tls,
    int maxConnections,
    int maxMessageBytes,
    Duration startupTimeout,
    Duration stallTimeout) {
  /** The default limits. */
  public static PostgresSettings of(
      InetSocketAddress address, Gate gate, @Nullable SSLContext tls) {
    return new PostgresSettings(
        address, gate, tls, 200, 16 << 20, Duration.ofSeconds(10), Duration.ofMinutes(5));
  }

  static HdException refusal(InetSocketAddress address, String reason) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "Cannot listen for PostgreSQL clients on %s:%s: %s"
            .formatted(address.getHostString(), address.getPort(), reason));
  }
}
