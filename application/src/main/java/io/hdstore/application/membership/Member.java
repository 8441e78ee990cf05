package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Map;
import java.util.Set;

/**
 * One process of a deployment.
 *
 * @param cluster its storage cluster; empty if none of its roles is in one
 * @param host where the others reach it
 * @param ports as of its last start
 */
public record Member(
    String name,
    Set<Role> roles,
    String cluster,
    String host,
    Map<Listener, Integer> ports,
    boolean revoked) {
  public Member {
    roles = Set.copyOf(roles);
    ports = Map.copyOf(ports);
  }

  public Member(
      String name, Set<Role> roles, String cluster, String host, Map<Listener, Integer> ports) {
    this(name, roles, cluster, host, ports, false);
  }

  public boolean has(Role role) {
    return roles.contains(role);
  }

  /** Fails by the member's name if it is revoked, or has not said where it listens. */
  public int port(Listener listener) {
    Integer port = ports.get(listener);
    if (revoked || port == null) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE,
          "Cannot reach %s: it %s"
              .formatted(
                  name, revoked ? "is revoked" : "has no " + listener.label() + " listener"));
    }
    return port;
  }

  public Member at(String newHost, Map<Listener, Integer> newPorts) {
    return new Member(name, roles, cluster, newHost, newPorts, revoked);
  }

  public Member asRevoked() {
    return new Member(name, roles, cluster, host, ports, true);
  }
}
