package io.hdstore.adapters.collector.datagram;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map of bounded size, which forgets the entry that was used longest ago. */
public final class RecentMap<K, V> extends LinkedHashMap<K, V> {
  private static final long serialVersionUID = 1;

  private final int limit;

  public RecentMap(int limit) {
    super(4, 0.75f, /* accessOrder= */ true);
    this.limit = limit;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
    return size() > limit;
  }
}
