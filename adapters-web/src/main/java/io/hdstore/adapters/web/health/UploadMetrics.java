package io.hdstore.adapters.web.health;

import io.hdstore.application.store.StoreStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import tools.jackson.databind.node.ObjectNode;

/** The figures of a store that has a bucket. */
record UploadMetrics(Supplier<StoreStatus.Upload> upload) {
  void bindTo(MeterRegistry registry) {
    Gauge.builder("hdstore.bucket.lag.seconds", () -> seconds(upload.get())).register(registry);
    Gauge.builder("hdstore.bucket.pending.bytes", () -> upload.get().pendingBytes())
        .register(registry);
    Gauge.builder("hdstore.bucket.cached.bytes", () -> upload.get().cachedBytes())
        .register(registry);
    count("hdstore.bucket.requests", StoreStatus.Upload::requests, registry);
    count("hdstore.bucket.fetched.bytes", StoreStatus.Upload::fetchedBytes, registry);
    count("hdstore.bucket.uploaded.bytes", StoreStatus.Upload::uploadedBytes, registry);
  }

  void addTo(ObjectNode health) {
    StoreStatus.Upload now = upload.get();
    health.put("upload_lag_seconds", seconds(now)).put("upload_pending_bytes", now.pendingBytes());
  }

  private void count(
      String name, ToLongFunction<StoreStatus.Upload> figure, MeterRegistry registry) {
    FunctionCounter.builder(name, this, _ -> (double) figure.applyAsLong(upload.get()))
        .register(registry);
  }

  private static double seconds(StoreStatus.Upload upload) {
    return (double) upload.lag().toMillis() / 1000;
  }
}
