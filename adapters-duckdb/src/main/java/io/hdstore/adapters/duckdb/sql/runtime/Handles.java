package io.hdstore.adapters.duckdb.sql.runtime;

import java.lang.invoke.MethodHandles;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Numbers that stand for Java objects while DuckDB holds them. */
final class Handles {
  /** The callback with which DuckDB gives a handle back. */
  static final long RELEASE =
      NativeLibrary.callback(MethodHandles.lookup(), "release", void.class, 1);

  private static final AtomicLong LAST = new AtomicLong();
  private static final Map<Long, Object> OBJECTS = new ConcurrentHashMap<>();

  private Handles() {}

  static long hold(Object object) {
    long handle = LAST.incrementAndGet();
    OBJECTS.put(handle, object);
    return handle;
  }

  static <T> T get(long handle, Class<T> type) {
    return type.cast(Objects.requireNonNull(OBJECTS.get(handle)));
  }

  static void release(long handle) {
    OBJECTS.remove(handle);
  }
}
