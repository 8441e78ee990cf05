package io.hdstore.application.gather;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.UUID;

/** Takes, renews and releases snapshots that every storage node holds between statements. */
public record Snapshots(Caller caller) {
  /** Returns the ID of a snapshot that has every write that was acknowledged before the call. */
  public String take(Identity identity, long expirySeconds, QueryLifecycle lifecycle) {
    Hold hold = Hold.take(UUID.randomUUID().toString().replace("-", ""), expirySeconds);
    try {
      caller.reachNodes(identity, hold, lifecycle);
    } catch (HdException failure) {
      try {
        release(identity, hold.id(), lifecycle);
      } catch (HdException leftToExpire) {
        // The first failure is the one that tells the cause.
      }
      throw failure;
    }
    return hold.id();
  }

  public void renew(Identity identity, String id, QueryLifecycle lifecycle) {
    caller.reachNodes(identity, Hold.use(id), lifecycle);
  }

  /** Statements that are reading it go on. Releasing one that is not held does nothing. */
  public void release(Identity identity, String id, QueryLifecycle lifecycle) {
    caller.reachNodes(identity, Hold.release(id), lifecycle);
  }
}
