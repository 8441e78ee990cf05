package io.hdstore.application.filter;

import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.query.Scan;
import java.util.concurrent.CompletableFuture;

/** The port to the filter node. Its word only saves work, so a query goes on without it. */
public interface FilterNode {
  /** A deployment with no filter node. */
  FilterNode NONE = _ -> CompletableFuture.completedFuture(FilterVerdict.NONE);

  /** It does not wait, and the future is settled within a fraction of a second. */
  CompletableFuture<FilterVerdict> verdict(Scan scan);
}
