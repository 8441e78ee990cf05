package io.hdstore.spark.read;

import io.hdstore.spark.client.HdstoreException;
import io.hdstore.spark.client.Service;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Renews the driver's snapshots while a plan can still read them, and then releases them. Spark
 * tells nobody when a plan is done with, so like its own cleaner of shuffles this goes by garbage
 * collection.
 */
final class Keeper {
  private static final Logger LOG = LoggerFactory.getLogger(Keeper.class);
  private static final Duration EXPIRY = Duration.ofMinutes(5);
  private static final Duration RENEWAL = Duration.ofMinutes(1);

  /** A forgotten notebook must not keep deleted records on the server's disks for good. */
  private static final Duration LONGEST = Duration.ofHours(24);

  /** So many more than at the last collection are worth one, to leave room for other drivers. */
  private static final int MANY = 40;

  static final Keeper INSTANCE = new Keeper();

  private static final class Kept {
    final Service service;
    final String id;
    final WeakReference<Lease> lease;
    final Instant taken = Instant.now();
    Instant renewed = taken;

    Kept(Service service, String id, Lease lease) {
      this.service = service;
      this.id = id;
      this.lease = new WeakReference<>(lease);
    }
  }

  private final Set<Kept> kept = ConcurrentHashMap.newKeySet();
  private int survivors;

  @SuppressWarnings("FutureReturnValueIgnored") // It runs until the driver ends.
  private Keeper() {
    Executors.newSingleThreadScheduledExecutor(
            work -> {
              Thread thread = new Thread(work, "hdstore-snapshots");
              thread.setDaemon(true);
              return thread;
            })
        .scheduleWithFixedDelay(this::tend, 1, 1, TimeUnit.SECONDS);
    Runtime.getRuntime().addShutdownHook(new Thread(this::releaseAll));
  }

  String take(Service service, Lease lease) {
    String id;
    try {
      id = service.takeSnapshot(EXPIRY);
    } catch (HdstoreException refusal) {
      if (!refusal.code().equals("limit_exceeded")) {
        throw refusal;
      }
      collect();
      id = service.takeSnapshot(EXPIRY);
    }
    kept.add(new Kept(service, id, lease));
    return id;
  }

  private synchronized void tend() {
    releaseUnreachable();
    if (kept.size() >= survivors + MANY) {
      collect();
    }
    Instant now = Instant.now();
    kept.removeIf(snapshot -> snapshot.taken.plus(LONGEST).isBefore(now));
    for (Kept snapshot : kept) {
      if (snapshot.renewed.plus(RENEWAL).isBefore(now)) {
        snapshot.renewed = now;
        renew(snapshot);
      }
    }
  }

  private void renew(Kept snapshot) {
    try {
      snapshot.service.renewSnapshot(snapshot.id);
    } catch (HdstoreException failure) {
      LOG.warn("Cannot renew a snapshot: {}", failure.getMessage());
      if (failure.code().equals("snapshot_lost")) {
        release(snapshot);
      }
    }
  }

  private synchronized void collect() {
    System.gc();
    releaseUnreachable();
    survivors = kept.size();
  }

  private void releaseUnreachable() {
    kept.stream().filter(snapshot -> snapshot.lease.refersTo(null)).forEach(this::release);
    survivors = Math.min(survivors, kept.size());
  }

  /** A service that does not answer must not hold up the driver's exit more than once. */
  private void releaseAll() {
    for (Kept snapshot : kept) {
      if (kept.contains(snapshot) && !release(snapshot)) {
        kept.removeIf(other -> other.service.equals(snapshot.service));
      }
    }
  }

  private boolean release(Kept snapshot) {
    kept.remove(snapshot);
    try {
      snapshot.service.releaseSnapshot(snapshot.id);
      return true;
    } catch (HdstoreException failure) {
      LOG.debug("A snapshot is left to expire", failure);
      return false;
    }
  }
}
