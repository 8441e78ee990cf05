package io.hdstore.adapters.dms;

import io.hdstore.application.membership.Deployment;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.ClusterTls;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A member's copy of the DMS's state. Each version is durable before it is used or acknowledged.
 */
final class Follower {
  private final Call.Line line;
  private final ClusterTls tls;
  private final @Nullable PrivateFile file;
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private volatile Deployment state;
  private volatile boolean connected;

  Follower(Call.Line line, ClusterTls tls, @Nullable Path folder) {
    this.line = line;
    this.tls = tls;
    file = folder == null ? null : new PrivateFile(folder.resolve("hdstore.member.state"));
    state =
        file == null
            ? Deployment.EMPTY
            : Json.read(file, Deployment.class).orElse(Deployment.EMPTY);
    tls.revoke(state.revoked());
  }

  Deployment state() {
    return state;
  }

  boolean isConnected() {
    return connected;
  }

  void onChange(Runnable watcher) {
    watchers.add(watcher);
  }

  /** Asks for the state as it is now. */
  Deployment catchUp() {
    return hear(false);
  }

  /** Waits for the next change, or for a while. */
  void follow() {
    hear(true);
  }

  private Deployment hear(boolean waits) {
    try {
      Deployment news = line.call(Call.WATCH, new Call.Watch(state.version(), waits)).state();
      if (news != null) {
        take(news);
      }
      connected = true;
      return state;
    } catch (RuntimeException failure) {
      connected = false;
      throw failure;
    }
  }

  private synchronized void take(Deployment news) {
    if (news.version() > state.version()) {
      if (file != null) {
        file.replace(Json.write(news));
      }
      state = news;
      tls.revoke(news.revoked());
      watchers.forEach(Runnable::run);
    }
  }
}
