package io.hdstore.application.policy;

import io.hdstore.application.proxy.Identity;
import java.util.Map;

/** The port to where policies are kept. */
public interface Policies {
  /** By user name, as the latest change left them. It is cheap to ask each time. */
  Map<String, Policy> all();

  default Policy of(Identity identity) {
    return identity.equals(Identity.LOCAL)
        ? Policy.OPEN
        : all().getOrDefault(identity.user(), Policy.OPEN);
  }
}
