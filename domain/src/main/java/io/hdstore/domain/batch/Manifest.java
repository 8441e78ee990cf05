package io.hdstore.domain.batch;

import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;

/**
 * Which batches of a window hold records and which hold none, as ranges of the batch field.
 *
 * <p>An open end of the window stops at the outermost batch that was found. Of strings, only those
 * that the window names one by one can be missing.
 */
public record Manifest(Schema dataset, ValueSet found, ValueSet missing) {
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
                .toList()));
  }

  public BigInteger foundCount() {
    return count(found);
  }

  public BigInteger missingCount() {
    return count(missing);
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
