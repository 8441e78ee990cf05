package io.hdstore.spark.read;

import io.hdstore.spark.client.Service;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The snapshot of a query's scans. Spark builds all of them, on one thread, before it runs any. So
 * those that a thread builds share a lease until one of them needs the snapshot.
 */
final class Lease {
  private static final ThreadLocal<Map<Service, WeakReference<Lease>>> LATEST =
      ThreadLocal.withInitial(HashMap::new);

  private final Service service;
  private @Nullable String snapshot;

  private Lease(Service service) {
    this.service = service;
  }

  static Lease next(Service service) {
    WeakReference<Lease> latest = LATEST.get().get(service);
    Lease lease = latest == null ? null : latest.get();
    if (lease == null || lease.isTaken()) {
      lease = new Lease(service);
      LATEST.get().put(service, new WeakReference<>(lease));
    }
    return lease;
  }

  synchronized String snapshot() {
    if (snapshot == null) {
      snapshot = Keeper.INSTANCE.take(service, this);
    }
    return snapshot;
  }

  private synchronized boolean isTaken() {
    return snapshot != null;
  }
}
