package io.hdstore.sdk.connection;

import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;

/** A link to stores in this process, whose results come by plain calls. */
public abstract class LocalLink implements Link {
  protected final LocalResults results = new LocalResults();

  @Override
  public Identity identity() {
    return Identity.LOCAL;
  }

  @Override
  public Topology topology() {
    return Topology.EMPTY;
  }

  @Override
  public ResultListener results(boolean verifyHash) {
    return results;
  }
}
