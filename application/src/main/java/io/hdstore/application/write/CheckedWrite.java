package io.hdstore.application.write;

import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Store;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.batch.WriteState;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A write that lets only records that fit the schema reach the store, whichever door sent them. */
public final class CheckedWrite implements Write {
  private final Store store;
  private final Schema dataset;
  private final @Nullable String id;
  private final Draft draft;
  private WriteState state = WriteState.OPEN;
  private long records;

  public CheckedWrite(Store store, Schema dataset, @Nullable String id) {
    this(store, dataset, id, store.draft(dataset, id));
  }

  public CheckedWrite(Store store, Schema dataset, Move move) {
    this(store, dataset, null, store.moving(dataset, move));
  }

  private CheckedWrite(Store store, Schema dataset, @Nullable String id, Draft draft) {
    this.store = store;
    this.dataset = dataset;
    this.id = id;
    this.draft = draft;
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    OptionalLong earlier = id == null ? OptionalLong.empty() : store.committedRecords(dataset, id);
    return earlier.isPresent()
        ? Optional.of(new Receipt(earlier.getAsLong(), true))
        : Optional.empty();
  }

  @Override
  public void append(Rows rows) {
    add(null, rows);
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    add(batch, rows);
  }

  @Override
  public void moveTo(String mark) {
    state.checkOpen();
    Move.checkMark(mark);
    draft.moveTo(mark);
  }

  @Override
  public Receipt commit() {
    state.checkOpen();
    try {
      Receipt receipt = draft.commit();
      state = WriteState.COMMITTED;
      return receipt;
    } finally {
      close();
    }
  }

  @Override
  public void close() {
    if (state == WriteState.OPEN) {
      state = WriteState.DISCARDED;
    }
    draft.close();
  }

  private void add(@Nullable BatchId batch, Rows rows) {
    state.checkOpen();
    try {
      RecordCheck.check(dataset, rows, records);
      if (batch != null) {
        checkBatch(batch, rows);
      }
      draft.append(rows);
      records += rows.size();
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  private void checkBatch(BatchId batch, Rows rows) {
    Field field = dataset.batchField();
    Range allowed = batch.values(dataset);
    Column column = rows.column(dataset.fields().indexOf(field));
    if (column instanceof Column.Longs longs && rows.size() > 0) {
      Extremes ends = Extremes.of(longs.values(), 0, rows.size());
      if (!allowed.startsAfter(Value.of(ends.min())) && !allowed.endsBefore(Value.of(ends.max()))) {
        return;
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      Value value = Objects.requireNonNull(Columns.value(column, field.kind(), row));
      if (allowed.startsAfter(value) || allowed.endsBefore(value)) {
        throw new InvalidRecord(
            records + row,
            field.name(),
            "%s is \"%s\", which lies outside batch %s".formatted(field.name(), value, batch));
      }
    }
  }
}
