package io.hdstore.application.write;

import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import java.util.Optional;

/** A write that passes every call on, for those that add a step to one. */
public abstract class ForwardingWrite implements Write {
  private final Write write;

  protected ForwardingWrite(Write write) {
    this.write = write;
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    return write.earlierReceipt();
  }

  @Override
  public void append(Rows rows) {
    write.append(rows);
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    write.append(batch, rows);
  }

  @Override
  public void moveTo(String mark) {
    write.moveTo(mark);
  }

  @Override
  public Receipt commit() {
    return write.commit();
  }

  @Override
  public void close() {
    write.close();
  }
}
