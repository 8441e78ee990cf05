package io.hdstore.sdk.ingest;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.time.Duration;

/**
 * How an {@link IngestClient} sends.
 *
 * @param retryFor how long after its end-of-batch an unacknowledged write is sent again
 * @param writesInFlight how many ended writes may wait for their receipts before the next blocks
 * @param maxWriteBytes the most that one write may hold, since it is kept until it is acknowledged
 * @param verifyHash whether every hop checks a write's records against a hash before it commits
 */
public record IngestOptions(
    Duration retryFor, int writesInFlight, long maxWriteBytes, boolean verifyHash) {
  /** Well within the time for which a ledger remembers a write's ID. */
  private static final Duration MAX_RETRY = Duration.ofMinutes(30);

  public static final IngestOptions DEFAULT =
      new IngestOptions(Duration.ofMinutes(1), 4, 256L << 20, false);

  public IngestOptions {
    if (retryFor.isNegative() || retryFor.compareTo(MAX_RETRY) > 0) {
      throw invalid("retryFor must be 0 to " + MAX_RETRY.toMinutes() + " minutes");
    }
    if (writesInFlight < 1 || maxWriteBytes < 1) {
      throw invalid("writesInFlight and maxWriteBytes must be at least 1");
    }
  }

  public IngestOptions withRetryFor(Duration time) {
    return new IngestOptions(time, writesInFlight, maxWriteBytes, verifyHash);
  }

  public IngestOptions withWritesInFlight(int writes) {
    return new IngestOptions(retryFor, writes, maxWriteBytes, verifyHash);
  }

  public IngestOptions withMaxWriteBytes(long bytes) {
    return new IngestOptions(retryFor, writesInFlight, bytes, verifyHash);
  }

  public IngestOptions withVerifyHash(boolean verify) {
    return new IngestOptions(retryFor, writesInFlight, maxWriteBytes, verify);
  }

  private static HdException invalid(String rule) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot use the ingest options: " + rule);
  }
}
