package io.hdstore.application.policy;

import io.hdstore.application.proxy.ForwardingProxy;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.Registry;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** A remote proxy, for a door that hears of schemas and policies from the DMS itself. */
public final class KnownSchemas extends ForwardingProxy {
  private final Proxy proxy;
  private final Registry registry;
  private final Policies policies;

  public KnownSchemas(Proxy proxy, Registry registry, Policies policies) {
    this.proxy = proxy;
    this.registry = registry;
    this.policies = policies;
  }

  @Override
  protected Proxy delegate() {
    return proxy;
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return policies.of(identity).visible(registry.datasets());
  }

  @Override
  public void refresh(Identity identity) {
    registry.refresh();
  }
}
