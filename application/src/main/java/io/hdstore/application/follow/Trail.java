package io.hdstore.application.follow;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Follows the rows of a file as they are read, and compares them with what the ledger knows. */
final class Trail {
  private final TreeSet<Long> stops = new TreeSet<>();
  private final Set<Prefix> passed = new HashSet<>(Set.of(Prefix.EMPTY));
  private final long[] sought;
  private final Set<Long> met = new HashSet<>();
  private final List<Long> milestones = new ArrayList<>();
  private long rows;
  private long digest;
  private long last;

  /**
   * @param prefixes those that {@link #beginsWith} will be asked about
   * @param witnesses those that {@link #holds} will be asked about
   */
  Trail(Stream<Prefix> prefixes, Stream<Long> witnesses) {
    prefixes.forEach(prefix -> stops.add(prefix.rows()));
    sought = witnesses.mapToLong(Long::longValue).sorted().toArray();
  }

  /** A trail that has passed all the rows of a lineage. */
  static Trail after(Lineage lineage) {
    Trail trail = new Trail(Stream.empty(), Stream.empty());
    trail.passed.add(lineage.taken());
    trail.milestones.addAll(lineage.witnesses());
    trail.last = trail.milestones.removeLast();
    trail.rows = lineage.rows();
    trail.digest = lineage.taken().digest();
    return trail;
  }

  void add(long[] hashes) {
    for (int from = 0; from < hashes.length; ) {
      long milestone = 1L << milestones.size();
      long stop = Math.min(milestone, Objects.requireNonNullElse(stops.higher(rows), milestone));
      int to = (int) Math.min(hashes.length, from + stop - rows);
      add(hashes, from, to);
      if (rows == stop) {
        passed.add(whole());
      }
      if (rows == milestone) {
        milestones.add(last);
      }
      from = to;
    }
    for (int row = 0; sought.length > 0 && row < hashes.length; row++) {
      if (Arrays.binarySearch(sought, hashes[row]) >= 0) {
        met.add(hashes[row]);
      }
    }
  }

  long rows() {
    return rows;
  }

  Prefix whole() {
    return new Prefix(rows, digest);
  }

  List<Long> witnesses() {
    return Stream.concat(milestones.stream(), Stream.of(last)).toList();
  }

  boolean beginsWith(Prefix prefix) {
    return passed.contains(prefix);
  }

  boolean holds(long witness) {
    return met.contains(witness);
  }

  /** Whether these rows are the first of the lineage's, as far as its witnesses show. */
  boolean mayBegin(Lineage lineage) {
    return rows < lineage.rows()
        && lineage.witnesses().subList(0, milestones.size()).equals(milestones);
  }

  /** Whether these rows have the lineage's last, and the witness before that, if not its first. */
  boolean endsLike(Lineage lineage) {
    List<Long> distinct = lineage.witnesses().stream().distinct().toList();
    return distinct.size() > 2 && distinct.reversed().stream().limit(2).allMatch(this::holds);
  }

  private void add(long[] hashes, int from, int to) {
    long sum = digest;
    for (int row = from; row < to; row++) {
      sum = RowHashes.mix(sum + hashes[row]);
    }
    digest = sum;
    rows += to - from;
    last = hashes[to - 1];
  }
}
