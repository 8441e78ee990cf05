package io.hdstore.bootstrap.command;

import io.hdstore.adapters.web.mcp.McpPipe;
import io.hdstore.adapters.web.mcp.RemoteTools;
import io.hdstore.adapters.web.mcp.tools.StoreTools;
import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.bootstrap.service.Service;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * Runs each of an assistant's calls on whatever the command works on at that moment. It holds a
 * data folder only while a call runs, so that {@code serve} and {@code load} can take it in
 * between.
 */
final class TargetTools implements Tools {
  private final Targets targets;
  private final Invocation invocation;
  private Target.@Nullable Folder folder;
  private int calls;

  TargetTools(Targets targets, Invocation invocation) {
    this.targets = targets;
    this.invocation = invocation;
  }

  /** Returns when the input has ended. */
  void serve(Streams streams, Stop stop) {
    var pipe = new McpPipe(this, Service.version(), streams.out());
    try {
      stop.unlessRequested(() -> pipe.serve(streams.in()));
    } finally {
      pipe.stop();
    }
  }

  @Override
  public String call(Call call) {
    return switch (acquire(call.lifecycle())) {
      case Target.Remote remote -> new RemoteTools(remote.client()::exchange).call(call);
      case Target.Folder held -> {
        try {
          yield new StoreTools(held.core().sql(), held.core().proxy(), Clock.systemUTC())
              .call(call);
        } finally {
          release(held);
        }
      }
    };
  }

  private synchronized Target acquire(QueryLifecycle lifecycle) {
    lifecycle.checkRunning();
    Target target;
    try {
      target = folder == null ? targets.open(invocation, lifecycle) : folder;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new HdException(ErrorCode.QUERY_CANCELLED, "The call was interrupted", e);
    }
    if (target instanceof Target.Folder opened) {
      folder = opened;
      calls++;
    }
    return target;
  }

  private synchronized void release(Target.Folder held) {
    if (--calls == 0) {
      folder = null;
      held.close();
    }
  }
}
