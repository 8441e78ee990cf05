package io.hdstore.sdk.connection;

import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The adapters of a connection to other processes. */
record NetworkLink(
    Proxy proxy,
    Identity identity,
    Supplier<Topology> members,
    BooleanSupplier current,
    Sockets sockets)
    implements Link {
  @Override
  public boolean isCurrent() {
    return current.getAsBoolean();
  }

  @Override
  public Topology topology() {
    return members.get();
  }

  @Override
  public ResultListener results(boolean verifyHash) {
    FhdwpResultListener listener = sockets.listener();
    return verifyHash ? listener.verifying() : listener;
  }

  @Override
  public void close() {
    sockets.close();
  }
}
