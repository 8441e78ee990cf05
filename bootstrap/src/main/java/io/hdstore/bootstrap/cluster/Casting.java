package io.hdstore.bootstrap.cluster;

import static io.hdstore.bootstrap.settings.ClusterSettings.DMS_ENDPOINT;
import static io.hdstore.bootstrap.settings.ClusterSettings.PROXY_ENDPOINT;

import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Which roles a process has, and with whom it shares them. */
public record Casting(Kind kind, Set<Role> roles) {
  private static final Set<Role> WHOLE =
      Set.of(Role.PROXY, Role.CONTROLLER, Role.STORAGE, Role.SQL);

  public static final Casting ALONE = new Casting(Kind.ALONE, WHOLE);

  public enum Kind {
    /** Every role, with no certificates and no listeners but the doors. */
    ALONE,
    /** The same, with the proxy's API open to SDK programs. */
    ALONE_WITH_PROXY,
    MEMBER,
    DOOR_WITHOUT_DMS,
    /** Every role, with a {@link Loopback} between the controller and the storage. */
    REHEARSAL
  }

  public static Casting member(Set<Role> roles) {
    return new Casting(Kind.MEMBER, roles);
  }

  /**
   * A folder that has joined a cluster keeps its roles.
   *
   * @param listed the value of {@code --roles}, if it is given
   */
  public static Casting of(
      Path folder, ClusterSettings settings, Optional<String> listed, boolean sdk) {
    Optional<Set<Role>> remembered = LastStart.of(folder).map(LastStart::roles);
    Optional<Set<Role>> chosen =
        listed
            .map(Role::listed)
            .or(() -> remembered)
            .or(() -> settings.text(PROXY_ENDPOINT).map(_ -> Set.of(Role.SQL)));
    if (chosen.isEmpty()) {
      settings.refuse();
      return sdk ? new Casting(Kind.ALONE_WITH_PROXY, WHOLE) : ALONE;
    }
    Set<Role> roles = chosen.get();
    require(!roles.contains(Role.CLIENT), "client is the role of an SDK program, not of a server");
    require(!sdk || roles.contains(Role.PROXY), "--sdk needs the role proxy");
    require(
        !settings.has(PROXY_ENDPOINT) || (roles.contains(Role.SQL) && !roles.contains(Role.PROXY)),
        PROXY_ENDPOINT + " is for a process that has the role sql, and not the role proxy");
    if (roles.contains(Role.DMS) || remembered.isPresent() || settings.has(DMS_ENDPOINT)) {
      return member(roles);
    }
    require(
        roles.equals(Set.of(Role.SQL)) && settings.has(PROXY_ENDPOINT),
        "without the role dms, it needs " + DMS_ENDPOINT + " and " + ClusterSettings.TOKEN);
    return new Casting(Kind.DOOR_WITHOUT_DMS, roles);
  }

  /** A member's folder holds only a part of each dataset, and the DMS must hear of its writes. */
  public static void requireAlone(Path folder) {
    if (LastStart.of(folder).isPresent()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          folder
              + " belongs to a member of a cluster. Name a door that is running, by its --data or"
              + " its --url");
    }
  }

  /** The casting of the scratch store on which a process with this one warms up. */
  public Casting rehearsal() {
    return kind == Kind.ALONE || kind == Kind.ALONE_WITH_PROXY
        ? ALONE
        : new Casting(Kind.REHEARSAL, WHOLE);
  }

  public boolean has(Role role) {
    return roles.contains(role);
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "Cannot serve these roles: " + rule);
    }
  }
}
