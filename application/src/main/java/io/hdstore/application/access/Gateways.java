package io.hdstore.application.access;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Range;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The machines that log users in themselves, and name them in a header.
 *
 * @param networks empty if there is no gateway
 */
public record Gateways(List<Range> networks, String userHeader) {
  public static final Gateways NONE = new Gateways(List.of(), "X-Forwarded-User");

  /** The user that the header names, if it came from a gateway. From anyone else it is ignored. */
  public Optional<Identity> vouchedFor(@Nullable InetAddress peer, List<String> headerValues) {
    if (headerValues.isEmpty() || peer == null || !includes(peer)) {
      return Optional.empty();
    }
    // A gateway that adds its header to the caller's own would let the caller choose.
    if (headerValues.size() > 1
        || headerValues.getFirst().isBlank()
        || headerValues.getFirst().contains(",")
        || headerValues.getFirst().equals(Identity.LOCAL.user())) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED,
          "The gateway must name one user in " + userHeader + ", and not \"local\"");
    }
    return Optional.of(new Identity(headerValues.getFirst()));
  }

  private boolean includes(InetAddress peer) {
    return Addresses.parse(peer.getHostAddress().replaceFirst("%.*", ""))
        .filter(
            address ->
                networks.stream()
                    .anyMatch(range -> !range.endsBefore(address) && !range.startsAfter(address)))
        .isPresent();
  }
}
