package io.hdstore.domain.batch;

import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/**
 * Which batches of a window hold records and which hold none, as ranges of the batch field.
 *
 * <p>An open end of the window stops at the outermost batch that was found. Of strings, only those
 * that the window names one by one can be missing.
 *
 * @param verdict what the filter node said, as far as it still holds
 * @param timedOut the clusters that did not answer, whose batches are not listed
 */
public record Manifest(
    Schema dataset,
    ValueSet found,
    ValueSet missing,
    FilterVerdict verdict,
    List<String> timedOut) {
  /** The most runs of neighbouring batches that a manifest lists as found. */
  public static final int MAX_RANGES = 250_000;

  /**
   * @param window whole batches, from {@link Batches#window}
   * @param stored whole batches that hold records, inside the window or not
   */
  public static Manifest of(Schema dataset, ValueSet window, ValueSet stored) {
    ValueSet found = window.intersect(stored);
    boolean named = dataset.batchField().kind() == Kind.BYTES;
    return new Manifest(
        dataset,
        found,
        ValueSet.of(
            window.intersect(stored.complement()).ranges().stream()
                .filter(
                    gap -> named ? gap.point() != null : gap.low() != null && gap.high() != null)
                .toList()),
        FilterVerdict.NONE,
        List.of());
  }

  /** The manifest of several nodes or clusters together. */
  public static Manifest merge(Scan scan, List<Manifest> parts) {
    Schema dataset = scan.dataset();
    ValueSet found =
        ValueSet.of(parts.stream().flatMap(part -> part.found.ranges().stream()).toList());
    return of(dataset, Batches.window(dataset, scan.filter()), found)
        .with(FilterVerdict.merge(parts.stream().map(Manifest::verdict).toList()))
        .missingClusters(parts.stream().flatMap(part -> part.timedOut.stream()).toList());
  }

  public Manifest with(FilterVerdict other) {
    return new Manifest(dataset, found, missing, other, timedOut);
  }

  public Manifest missingClusters(List<String> clusters) {
    return new Manifest(
        dataset,
        found,
        missing,
        verdict,
        Stream.concat(timedOut.stream(), clusters.stream()).toList());
  }

  /** The found batches that some node skips on the filter node's word. */
  public ValueSet excluded() {
    return verdict.mode() == FilterVerdict.Mode.ACTIVE ? wouldExclude() : ValueSet.NONE;
  }

  /** The found batches that the filter node rules out on some node, in any mode. */
  public ValueSet wouldExclude() {
    return found.intersect(verdict.batches());
  }

  public BigInteger foundCount() {
    return count(found);
  }

  public BigInteger missingCount() {
    return count(missing);
  }

  public BigInteger wouldExcludeCount() {
    return count(wouldExclude());
  }

  private BigInteger count(ValueSet batches) {
    BigInteger width = BigInteger.valueOf(dataset.batchWidth());
    return batches.ranges().stream()
        .map(
            range ->
                range.low() instanceof Value.Whole low && range.high() instanceof Value.Whole high
                    ? high.toBigInteger().subtract(low.toBigInteger()).divide(width)
                    : BigInteger.ONE)
        .reduce(BigInteger.ZERO, BigInteger::add);
  }
}
