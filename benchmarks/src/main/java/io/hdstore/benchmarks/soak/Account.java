package io.hdstore.benchmarks.soak;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** For each second of a dataset, what was sent and what the store was seen to hold. */
final class Account {
  /** Retention checks every two seconds and moves in steps, and a delete takes a while. */
  static final long GRACE_SECONDS = 20;

  private final long ageSeconds;
  private final Map<Long, Sum> sent = new TreeMap<>();
  private final Map<Long, Sum> acknowledged = new TreeMap<>();
  private final Map<Long, Sum> seen = new TreeMap<>();

  /** A number of records, and the total of one of their fields. */
  record Sum(long records, long total) {
    static final Sum NONE = new Sum(0, 0);

    Sum plus(Sum other) {
      return new Sum(records + other.records, total + other.total);
    }
  }

  Account(Duration age) {
    ageSeconds = age.toSeconds();
  }

  synchronized void send(long second, Sum sum) {
    sent.merge(second, sum, Sum::plus);
  }

  synchronized void acknowledge(long second, Sum sum) {
    acknowledged.merge(second, sum, Sum::plus);
  }

  /** What a statement that begins now must see, unless it has expired. */
  synchronized Map<Long, Sum> owed() {
    Map<Long, Sum> owed = new TreeMap<>(seen);
    acknowledged.forEach(
        (second, sum) -> owed.merge(second, sum, (a, b) -> a.records() > b.records() ? a : b));
    return owed;
  }

  /** What is wrong with the answer of a statement that ran between two seconds. */
  synchronized List<String> audit(
      Map<Long, Sum> owed, Map<Long, Sum> stored, long began, long ended) {
    List<String> faults = new ArrayList<>();
    Set<Long> seconds = new TreeSet<>(owed.keySet());
    seconds.addAll(stored.keySet());
    for (long second : seconds) {
      Sum has = stored.getOrDefault(second, Sum.NONE);
      Sum least = owed.getOrDefault(second, Sum.NONE);
      Sum most = sent.getOrDefault(second, Sum.NONE);
      if (has.records() >= most.records() && !has.equals(most)) {
        faults.add("second %d holds %s, but %s was sent".formatted(second, has, most));
      } else if (second >= ended - ageSeconds && has.records() < least.records()) {
        faults.add("second %d holds %s, but must keep %s".formatted(second, has, least));
      } else if (second < began - ageSeconds - GRACE_SECONDS && has.records() > 0) {
        faults.add(
            "second %d is %d s past the retention".formatted(second, began - ageSeconds - second));
      }
      if (has.records() > seen.getOrDefault(second, Sum.NONE).records()) {
        seen.put(second, has);
      }
    }
    return faults;
  }

  synchronized long sentRecords() {
    return records(sent);
  }

  /** All that the store has held, whether or not it has expired since. */
  synchronized long seenRecords() {
    return records(seen);
  }

  static long records(Map<Long, Sum> seconds) {
    return seconds.values().stream().mapToLong(Sum::records).sum();
  }
}
