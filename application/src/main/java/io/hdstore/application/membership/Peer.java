package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Set;

/**
 * The member that a certificate names.
 *
 * @param id drawn when the member was admitted, and kept through renewals. Revocation goes by it,
 *     so a name can be used again without reviving old certificates
 * @param cluster empty if none of its roles is in a storage cluster
 */
public record Peer(String name, String id, Set<Role> roles, String cluster) {
  public Peer {
    roles = Set.copyOf(roles);
  }

  public boolean has(Role role) {
    return roles.contains(role);
  }

  /** Fails as forbidden unless it has one of the roles. */
  public Peer require(Role... anyOf) {
    for (Role role : anyOf) {
      if (has(role)) {
        return this;
      }
    }
    throw new HdException(
        ErrorCode.FORBIDDEN,
        "%s may not do this: it takes one of the roles %s"
            .formatted(name, Role.labels(List.of(anyOf))));
  }
}
