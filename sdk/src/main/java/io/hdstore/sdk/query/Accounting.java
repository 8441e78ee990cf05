package io.hdstore.sdk.query;

import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.query.BatchRange;
import java.util.List;

/**
 * The batches of a query's window, in the snapshot that it reads.
 *
 * @param found those that hold records, whether or not any passes the filters
 * @param missing those that hold none
 * @param excluded those that a node skipped, because the filter node ruled them out
 * @param wouldExclude those that the filter node ruled out, in any mode
 * @param timedOut the clusters that did not answer, whose batches are not listed
 */
public record Accounting(
    List<BatchRange> found,
    List<BatchRange> missing,
    List<BatchRange> excluded,
    List<BatchRange> wouldExclude,
    FilterVerdict.Mode filterMode,
    List<String> timedOut) {
  static Accounting of(Manifest manifest) {
    Schema dataset = manifest.dataset();
    return new Accounting(
        BatchRange.of(dataset, manifest.found()),
        BatchRange.of(dataset, manifest.missing()),
        BatchRange.of(dataset, manifest.excluded()),
        BatchRange.of(dataset, manifest.wouldExclude()),
        manifest.verdict().mode(),
        manifest.timedOut());
  }
}
