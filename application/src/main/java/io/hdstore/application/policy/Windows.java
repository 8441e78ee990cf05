package io.hdstore.application.policy;

import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;

/** Holds a scan to a policy's longest window. */
final class Windows {
  private Windows() {}

  /** Windows that are joined by OR add up. A dataset with no time has no window to limit. */
  static void check(Scan scan, long maxSeconds) {
    Field time = scan.dataset().timeField();
    if (maxSeconds == 0 || time == null || scan.limit() == 0) {
      return;
    }
    BigInteger instants = BigInteger.ZERO;
    for (Range range : Batches.possibleValues(time, scan.filter()).ranges()) {
      if (!(range.low() instanceof Value.Whole low && range.high() instanceof Value.Whole high)) {
        throw refusal(scan, time, maxSeconds, "is open");
      }
      int ends = (range.includesLow() ? 1 : 0) + (range.includesHigh() ? 1 : 0);
      instants =
          instants
              .add(high.toBigInteger().subtract(low.toBigInteger()))
              .add(BigInteger.valueOf(ends - 1));
    }
    BigInteger perSecond = BigInteger.valueOf(time.type() == ValueType.DATETIME ? 1_000_000 : 1);
    // BETWEEN includes both ends, and so one instant more than its length.
    if (instants
            .subtract(BigInteger.ONE)
            .compareTo(perSecond.multiply(BigInteger.valueOf(maxSeconds)))
        > 0) {
      throw refusal(scan, time, maxSeconds, "is longer");
    }
  }

  private static HdException refusal(Scan scan, Field time, long maxSeconds, String fault) {
    return new HdException(
        ErrorCode.FORBIDDEN,
        "Your policy allows a window of %d seconds on %s, and this one %s. Bound %s at both ends"
            .formatted(maxSeconds, scan.dataset().id(), fault, time.name()));
  }
}
