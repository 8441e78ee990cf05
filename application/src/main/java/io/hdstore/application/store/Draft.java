package io.hdstore.application.store;

import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;

/** The records of one write on their way into a store, used by one thread at a time. */
public interface Draft extends AutoCloseable {
  /** Adds records that are known to fit the schema. It keeps the columns. */
  void append(Rows rows);

  /** Says where the draft's move ends. */
  default void moveTo(String mark) {
    throw Move.absent();
  }

  /** Makes all the records durable and visible, unless the ledger has the write's ID. */
  Write.Receipt commit();

  /** Frees the draft, and discards what was not committed. */
  @Override
  void close();
}
