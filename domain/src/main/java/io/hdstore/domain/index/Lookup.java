package io.hdstore.domain.index;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of values to look for in many blocks, so that each value is hashed only once. */
public final class Lookup {
  /** Beyond this many values, probing a Bloom filter costs more than scanning the block. */
  private static final int MAX_PROBES = 2048;

  private final ValueSet values;
  private volatile @Nullable List<BloomFilter.Key> keys;

  public Lookup(ValueSet values) {
    this.values = values;
  }

  public ValueSet values() {
    return values;
  }

  /** The key of each range, or none unless the set is a short list of single values. */
  List<BloomFilter.Key> keys() {
    List<BloomFilter.Key> known = keys;
    if (known == null) {
      known = hashPoints();
      keys = known;
    }
    return known;
  }

  private List<BloomFilter.Key> hashPoints() {
    List<BloomFilter.Key> hashed = new ArrayList<>();
    for (Range range : values.ranges()) {
      Value point = range.point();
      if (point == null || hashed.size() == MAX_PROBES) {
        return List.of();
      }
      hashed.add(BloomFilter.Key.of(point));
    }
    return hashed;
  }
}
