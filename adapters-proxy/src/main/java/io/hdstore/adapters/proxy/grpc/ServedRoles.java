package io.hdstore.adapters.proxy.grpc;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.StorageNode;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import java.util.Map;
import javax.net.ssl.SSLSession;

/** The roles that a process offers to other members, and who may call or write to each. */
public final class ServedRoles {
  private final ClusterTls tls;
  private final Map<Role, StorageNode> roles;
  private final Filtering filtering;
  private final String cluster;

  public ServedRoles(ClusterTls tls, Map<Role, StorageNode> roles) {
    this(tls, roles, Filtering.NONE);
  }

  public ServedRoles(ClusterTls tls, Map<Role, StorageNode> roles, Filtering filtering) {
    this.filtering = filtering;
    this.tls = tls;
    this.roles = Map.copyOf(roles);
    cluster = Certificates.peer(tls.credential().orElseThrow().certificate()).cluster();
  }

  /** A controller answers proxies and clients, and a storage node its own controller. */
  public Peer admit(SSLSession session, Role role) {
    if (role == Role.CONTROLLER) {
      return tls.check(session, Role.PROXY, Role.CLIENT);
    }
    Peer caller = tls.check(session, Role.CONTROLLER);
    if (!caller.cluster().equals(cluster)) {
      throw new HdException(ErrorCode.FORBIDDEN, caller.name() + " is not in " + cluster);
    }
    return caller;
  }

  public StorageNode get(Role role) {
    StorageNode node = roles.get(role);
    if (node == null) {
      throw lacks(role);
    }
    return node;
  }

  static HdException lacks(Role role) {
    return new HdException(
        ErrorCode.UPSTREAM_UNAVAILABLE, "The process does not have the role " + role.label());
  }

  Filtering filtering() {
    return filtering;
  }

  ClusterTls tls() {
    return tls;
  }

  /** Whether they only pass calls on. */
  boolean relay() {
    return !roles.containsKey(Role.STORAGE);
  }
}
