package io.hdstore.application.registry;

import io.hdstore.application.write.WriteRequest;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where a dataset's records may lie, which tells whether a query can do without a cluster.
 *
 * @param ordinary the clusters that have been sent a write that is not a broadcast
 * @param broadcast those that hold every broadcast; empty if there has been none
 */
public record Holdings(Set<String> ordinary, Set<String> broadcast) {
  public static final Holdings NONE = new Holdings(Set.of(), Set.of());

  public Holdings {
    ordinary = Set.copyOf(ordinary);
    broadcast = Set.copyOf(broadcast);
  }

  /**
   * Whether the others hold all that the cluster does.
   *
   * @param others in reading order
   */
  public boolean canSpare(String cluster, List<String> others) {
    return !others.isEmpty()
        && !ordinary.contains(cluster)
        && (broadcast.isEmpty() || broadcast.contains(others.getFirst()));
  }

  /** The clusters, with those first that hold every broadcast. */
  public List<String> inReadingOrder(Collection<String> clusters) {
    return clusters.stream()
        .sorted(Comparator.comparing(cluster -> !broadcast.contains(cluster)))
        .toList();
  }

  /**
   * The holdings once a storage node of the cluster is gone with its records. If no other cluster
   * has every broadcast, the one that is read from then on counts as having them.
   *
   * @param remaining the clusters that are left, in the order that they joined
   */
  public Holdings afterLossIn(String cluster, List<String> remaining) {
    if (!broadcast.contains(cluster)) {
      return this;
    }
    Set<String> complete = new HashSet<>(broadcast);
    complete.remove(cluster);
    if (complete.isEmpty()) {
      inReadingOrder(remaining).stream().findFirst().ifPresent(complete::add);
    }
    return new Holdings(ordinary, complete);
  }

  /** The holdings once this cluster has the write. */
  public Holdings with(String cluster, WriteRequest write) {
    if (!write.broadcast()) {
      Set<String> more = new HashSet<>(ordinary);
      more.add(cluster);
      return new Holdings(more, broadcast);
    }
    Set<String> complete = new HashSet<>(write.clusters());
    if (!broadcast.isEmpty()) {
      complete.retainAll(broadcast);
    }
    return new Holdings(ordinary, complete);
  }
}
