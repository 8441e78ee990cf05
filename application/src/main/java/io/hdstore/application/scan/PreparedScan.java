package io.hdstore.application.scan;

import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scan that can be read any number of times, with the same rows each time. */
public interface PreparedScan {
  /** The row bound of a scan whose size must not be told. */
  long UNKNOWN_BOUND = 1L << 40;

  /** At least as many rows as the scan gives, known without reading any. */
  long rowBound();

  /**
   * Starts reading. Several threads may call the stream's {@code next} at once, and each gets other
   * rows. Its first call may throw {@link ScanDeclined} if the scan aggregates or has an order.
   */
  RowStream open();

  ScanStats stats();

  /** The same scan, whose streams get their next rows through this function. */
  default PreparedScan through(Function<RowStream, @Nullable Rows> next) {
    PreparedScan scan = this;
    return new PreparedScan() {
      @Override
      public long rowBound() {
        return scan.rowBound();
      }

      @Override
      public ScanStats stats() {
        return scan.stats();
      }

      @Override
      public RowStream open() {
        RowStream stream = scan.open();
        return RowStream.of(() -> next.apply(stream), stream::close);
      }
    };
  }
}
