package io.hdstore.interchange.query;

import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** Neighbouring batches. */
public sealed interface BatchRange {
  static BatchRange of(BatchId id) {
    return id instanceof BatchId.Window(long start, long end)
        ? new Window(Instant.ofEpochSecond(start), Instant.ofEpochSecond(end))
        : new Ids(id, id);
  }

  /** Whole batches, from the values of the batch field that a {@link Manifest} lists. */
  static List<BatchRange> of(Schema dataset, ValueSet batches) {
    return batches.ranges().stream().map(range -> of(dataset, range)).toList();
  }

  private static BatchRange of(Schema dataset, Range range) {
    if (range.low() instanceof Value.Whole low && range.high() instanceof Value.Whole end) {
      return dataset.isBatchedByTime()
          ? new Window(time(dataset, low), time(dataset, end))
          : new Ids(BatchId.of(low.low()), BatchId.of(end.low() - 1));
    }
    return of(new BatchId.Text((Value.Bytes) Objects.requireNonNull(range.point())));
  }

  private static Instant time(Schema dataset, Value.Whole ticks) {
    return Instant.ofEpochSecond(
        ticks
            .toBigInteger()
            .divide(BigInteger.valueOf(dataset.batchWidth() / dataset.interval()))
            .max(BigInteger.valueOf(Instant.MIN.getEpochSecond()))
            .min(BigInteger.valueOf(Instant.MAX.getEpochSecond()))
            .longValue());
  }

  /** Exactly the records from {@code start} up to, and without, {@code end}. */
  record Window(Instant start, Instant end) implements BatchRange {
    public Window {
      if (end.isBefore(start)) {
        throw HdQuery.invalid("the window from " + start + " to " + end + " ends before it starts");
      }
    }
  }

  /** The batches that strings or numbers name, with both ends. */
  record Ids(BatchId first, BatchId last) implements BatchRange {
    public Ids {
      if (first instanceof BatchId.Window || first.getClass() != last.getClass()) {
        throw HdQuery.invalid("a range of batch IDs needs two strings or two numbers");
      }
    }
  }
}
