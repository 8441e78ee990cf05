package io.hdstore.application.membership;

import java.util.Locale;

/** What a member listens for. Several may share a port. */
public enum Listener {
  /** The proxy's HTTP API. */
  PROXY,
  /** FHDWP writes to the proxy. */
  PROXY_WRITES,
  /** The controller's gRPC service. */
  CONTROLLER,
  CONTROLLER_WRITES,
  /** The storage node's gRPC service. */
  STORAGE,
  STORAGE_WRITES,
  FILTER;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
