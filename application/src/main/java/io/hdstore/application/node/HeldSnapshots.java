package io.hdstore.application.node;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.store.Store;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The snapshots that a node keeps between statements. One never expires while it is read. */
public final class HeldSnapshots implements AutoCloseable {
  public static final int MAX_FOR_A_USER = 100;
  public static final int MAX_IN_ALL = 500;

  /** Rings once after the delay, unless the future is cancelled. */
  public interface Alarms {
    Future<?> set(Duration delay, Runnable ring);

    static Alarms on(ScheduledExecutorService timer) {
      return (delay, ring) -> timer.schedule(ring, delay.toMillis(), TimeUnit.MILLISECONDS);
    }
  }

  private record Key(String owner, String id) {}

  private static final class Held {
    final Key key;
    final PinnedData data;
    final Duration expiry;
    int readers;
    long uses;
    @Nullable Future<?> alarm;

    Held(Key key, PinnedData data, Duration expiry) {
      this.key = key;
      this.data = data;
      this.expiry = expiry;
    }

    void silence() {
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
  }

  private final Store store;
  private final Alarms alarms;
  private final Map<Key, Held> held = new HashMap<>();

  public HeldSnapshots(Store store, Alarms alarms) {
    this.store = store;
    this.alarms = alarms;
  }

  public synchronized int count() {
    return held.size();
  }

  /** Does what the hold asks, and gives the data for its query, which closes it once. */
  synchronized PinnedData open(Hold hold, String node) {
    Key key = new Key(hold.owner(), hold.id());
    Held known = held.get(key);
    return switch (hold.action()) {
      case TAKE -> read(known != null ? known : take(key, hold.expirySeconds()));
      case USE -> {
        if (known == null) {
          throw new HdException(
              ErrorCode.SNAPSHOT_LOST,
              ("The node %s holds no snapshot %s of yours. It expired or was released, or the node"
                      + " has started since. Take a new one, and read everything again")
                  .formatted(node, hold.id()));
        }
        yield read(known);
      }
      case RELEASE -> {
        if (known != null) {
          drop(known);
        }
        yield PinnedData.of(store);
      }
    };
  }

  @Override
  public synchronized void close() {
    Map.copyOf(held).values().forEach(this::drop);
  }

  private Held take(Key key, long expirySeconds) {
    long own = held.keySet().stream().filter(other -> other.owner().equals(key.owner())).count();
    if (own >= MAX_FOR_A_USER || held.size() >= MAX_IN_ALL) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "A node holds at most %d snapshots for a user and %d in all, and you have %d. Release one"
              .formatted(MAX_FOR_A_USER, MAX_IN_ALL, own));
    }
    Held taken = new Held(key, PinnedData.of(store), Duration.ofSeconds(expirySeconds));
    held.put(key, taken);
    return taken;
  }

  private PinnedData read(Held snapshot) {
    snapshot.readers++;
    snapshot.uses++;
    snapshot.silence();
    return snapshot.data.releasedBy(() -> leave(snapshot));
  }

  private synchronized void leave(Held snapshot) {
    if (--snapshot.readers > 0) {
      return;
    }
    if (snapshot.equals(held.get(snapshot.key))) {
      long uses = snapshot.uses;
      snapshot.alarm = alarms.set(snapshot.expiry, () -> expire(snapshot, uses));
    } else {
      snapshot.data.close();
    }
  }

  /** An alarm may already be ringing when a reader silences it. */
  private synchronized void expire(Held snapshot, long usesThen) {
    if (snapshot.uses == usesThen) {
      drop(snapshot);
    }
  }

  private void drop(Held snapshot) {
    snapshot.silence();
    if (held.remove(snapshot.key, snapshot) && snapshot.readers == 0) {
      snapshot.data.close();
    }
  }
}
