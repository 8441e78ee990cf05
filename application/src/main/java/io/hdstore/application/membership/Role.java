package io.hdstore.application.membership;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** What a member does. Its certificate names its roles, and each listener checks them. */
public enum Role {
  DMS,
  PROXY,
  CONTROLLER,
  STORAGE,
  FILTER,
  SQL,
  /** A program that uses the SDK in direct mode. */
  CLIENT;

  /** The role with this label, in any letter case. */
  public static Role of(String label) {
    for (Role role : values()) {
      if (role.label().equalsIgnoreCase(label.strip())) {
        return role;
      }
    }
    throw new HdException(
        ErrorCode.INVALID_REQUEST,
        "\"%s\" is not a role; use %s".formatted(label, labels(List.of(values()))));
  }

  /** The roles in a list such as {@code controller,storage}. */
  public static Set<Role> listed(String labels) {
    return Arrays.stream(labels.split(",", -1))
        .map(Role::of)
        .collect(Collectors.toUnmodifiableSet());
  }

  public static String labels(Collection<Role> roles) {
    return roles.stream().sorted().map(Role::label).collect(Collectors.joining(","));
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a member with this role belongs to one storage cluster. */
  public boolean isInCluster() {
    return this == CONTROLLER || this == STORAGE;
  }
}
