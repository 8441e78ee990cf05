package io.hdstore.application.write;

import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import java.util.Optional;

/** One unit of commit, used by one thread at a time. */
public interface Write extends AutoCloseable {
  /** The most bytes in one string or bytes value. */
  int MAX_VALUE_BYTES = 1 << 20;

  /** The most characters in a write's ID. */
  int MAX_ID_LENGTH = 512;

  /** Begins an ID that is a caller's idempotency key. */
  String KEY_ID_PREFIX = "key:";

  /**
   * @param duplicate whether the ledger had the write's ID, so that these records were there
   */
  record Receipt(long records, boolean duplicate) {}

  /** The receipt, if the ledger already has this write's ID and sending it again is pointless. */
  Optional<Receipt> earlierReceipt();

  /**
   * Adds records, with one column for each field in the schema's order. It keeps the columns until
   * a commit has returned its receipt, or for good if none does.
   *
   * @throws InvalidRecord for the first record that does not fit the schema; over a network, a
   *     later append or the commit may throw it
   */
  void append(Rows rows);

  /** Adds records that must all belong under this batch ID. */
  void append(BatchId batch, Rows rows);

  /**
   * Says where the request's {@link Move} ends. A write that has one needs this before its commit.
   */
  default void moveTo(String mark) {
    throw Move.absent();
  }

  /** The end-of-batch marker: returns once every record is durable and visible. */
  Receipt commit();

  /** Without a commit this is the bad batch notice, and discards the write. */
  @Override
  void close();
}
