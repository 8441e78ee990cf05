package io.hdstore.application.dispatch;

import java.util.concurrent.CompletableFuture;

/** Passes on the calls that name no scan, for a subclass that changes or watches scans. */
public abstract class ForwardingDispatch implements Dispatch {
  protected final Dispatch dispatch;

  protected ForwardingDispatch(Dispatch dispatch) {
    this.dispatch = dispatch;
  }

  @Override
  public final CompletableFuture<Void> pin() {
    return dispatch.pin();
  }

  @Override
  public final CompletableFuture<Boolean> isDivided() {
    return dispatch.isDivided();
  }
}
