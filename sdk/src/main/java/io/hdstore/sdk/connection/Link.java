package io.hdstore.sdk.connection;

import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;

/** The adapters behind a {@link Connection}. */
public interface Link extends AutoCloseable {
  Proxy proxy();

  Identity identity();

  /** The clusters, with their controllers and storage nodes. */
  Topology topology();

  /** False while it goes by what it last heard from a DMS that does not answer. */
  default boolean isCurrent() {
    return true;
  }

  /** The listener, which a program that only ingests never needs. */
  ResultListener results(boolean verifyHash);

  @Override
  void close();
}
