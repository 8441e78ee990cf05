package io.hdstore.adapters.pgwire;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A session's statements or portals, within a limit on their number and size. The one without a
 * name gives way to the next; a name is taken until it is closed.
 */
final class Named<T> {
  private static final long MOST_BYTES = 64 << 20;

  private record Entry<T>(T value, int bytes, long number) {}

  private final Map<String, Entry<T>> entries = new HashMap<>();
  private final String kind;
  private final int limit;
  private final String unknownState;
  private final String duplicateState;
  private final Consumer<T> closer;
  private long totalBytes;
  private long added;

  private Named(
      String kind, int limit, String unknownState, String duplicateState, Consumer<T> closer) {
    this.kind = kind;
    this.limit = limit;
    this.unknownState = unknownState;
    this.duplicateState = duplicateState;
    this.closer = closer;
  }

  static Named<Prepared> statements() {
    return new Named<>(
        "prepared statement",
        10_000,
        WireError.UNKNOWN_STATEMENT,
        WireError.DUPLICATE_STATEMENT,
        _ -> {});
  }

  static Named<Portal> portals() {
    return new Named<>(
        "portal", 100, WireError.UNKNOWN_PORTAL, WireError.DUPLICATE_PORTAL, Portal::close);
  }

  T get(String name) {
    Entry<T> entry = entries.get(name);
    if (entry == null) {
      throw new WireError(unknownState, "There is no " + kind + " \"" + name + "\"");
    }
    return entry.value();
  }

  void put(String name, T value, int bytes) {
    if (name.isEmpty()) {
      remove(name);
    } else if (entries.containsKey(name)) {
      throw new WireError(duplicateState, "There is already a " + kind + " \"" + name + "\"");
    } else if (entries.size() - (entries.containsKey("") ? 1 : 0) >= limit
        || totalBytes + bytes > MOST_BYTES) {
      throw new WireError(
          WireError.LIMIT_EXCEEDED,
          "A connection may keep %s %ss, of %s MiB in all. Close some"
              .formatted(limit, kind, MOST_BYTES >> 20));
    }
    entries.put(name, new Entry<>(value, bytes, ++added));
    totalBytes += bytes;
  }

  void remove(String name) {
    Entry<T> entry = entries.remove(name);
    if (entry != null) {
      totalBytes -= entry.bytes();
      closer.accept(entry.value());
    }
  }

  /** How many have ever been added. */
  long added() {
    return added;
  }

  void clear() {
    removeIf(_ -> true);
  }

  void removeIf(Predicate<T> test) {
    removeEntries(entry -> test.test(entry.value()));
  }

  void removeAddedAfter(long number) {
    removeEntries(entry -> entry.number() > number);
  }

  private void removeEntries(Predicate<Entry<T>> test) {
    if (!entries.isEmpty()) {
      entries.entrySet().stream()
          .filter(each -> test.test(each.getValue()))
          .map(Map.Entry::getKey)
          .toList()
          .forEach(this::remove);
    }
  }

  void forEach(Consumer<T> action) {
    entries.values().forEach(entry -> action.accept(entry.value()));
  }
}
