package io.hdstore.application.dispatch;

import io.hdstore.domain.batch.FilterVerdict;
import org.jspecify.annotations.Nullable;

/**
 * One storage node's part of a scan, which it has offered at the return address.
 *
 * @param rowBound at least as many rows as the part has
 * @param verdict the exclusions that still hold for this node's snapshot
 * @param failure why a partial query goes without the cluster that {@code node} then names
 */
public record Share(String node, long rowBound, FilterVerdict verdict, @Nullable String failure) {
  public Share(String node, long rowBound, FilterVerdict verdict) {
    this(node, rowBound, verdict, null);
  }

  public static Share leftOut(String cluster, String failure) {
    return new Share(cluster, 0, FilterVerdict.NONE, failure);
  }
}
