package io.hdstore.adapters.flight;

import io.hdstore.application.access.Gate;
import java.net.InetSocketAddress;
import java.time.Duration;
import javax.net.ssl.KeyManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * How the Flight SQL listener runs.
 *
 * @param address where it listens; port 0 takes a free one
 * @param tls the certificate and key, or null for plain text
 * @param version the product's, as clients are told it
 * @param maxConnections the most connections that have been let in at once
 * @param maxMessageBytes the largest message from a client, such as one batch of records
 * @param silenceLimit how long a client may leave a ticket unused, or an upload silent
 */
public record FlightSettings(
    InetSocketAddress address,
    Gate gate,
    @Nullable KeyManagerFactory tls,
    String version,
    int maxConnections,
    int maxMessageBytes,
    Duration silenceLimit) {
  /** The default limits. */
  public static FlightSettings of(
      InetSocketAddress address, Gate gate, @Nullable KeyManagerFactory tls, String version) {
    return new FlightSettings(address, gate, tls, version, 200, 64 << 20, Duration.ofMinutes(2));
  }
}
