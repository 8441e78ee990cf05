package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Hole;
import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.LogRecord;
import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.application.store.Draft;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One write to a folder: into the log if it is small, and otherwise straight into segments. */
final class FolderDraft implements Draft {
  private final Parts store;
  private final Schema dataset;
  private final LedgerEntry.@Nullable Key key;
  private final @Nullable Move move;

  /** What this write repeats. Of those records, only the ones in its holes are added again. */
  private final @Nullable LedgerEntry earlier;

  private final SegmentWriter writer;
  private Extent extent = Extent.NONE;
  private long offered;
  private long added;
  private String mark = Move.START;

  /** What a draft needs of its store. */
  record Parts(
      FolderLock ownership,
      Room room,
      Versions versions,
      SegmentWriter.Settings settings,
      Executor executor,
      Consumer<LogRecord> log) {}

  FolderDraft(Parts store, Schema dataset, LedgerEntry.@Nullable Key key, @Nullable Move move) {
    this.store = store;
    this.dataset = store.versions().current().generation().indexedAsStored(dataset);
    this.key = key;
    this.move = move;
    LedgerEntry known = key == null ? null : store.versions().ledger().find(key);
    if (move != null && !move.from().equals(known == null ? Move.START : known.mark())) {
      throw move.conflict();
    }
    this.earlier = move == null || move.replay() ? known : null;
    this.writer = SegmentWriter.forWrite(store.settings(), this.dataset, store.executor());
  }

  @Override
  public void append(Rows rows) {
    store.ownership().checkWritable();
    Rows missing = earlier == null ? notPresent(rows) : missing(rows, earlier);
    if (missing.size() > 0) {
      store.room().checkForWrite();
      writer.append(missing);
    }
    if (key != null) {
      extent = extent.union(Extent.of(dataset, rows));
    }
    offered += rows.size();
    added += missing.size();
  }

  @Override
  public void moveTo(String to) {
    if (move == null) {
      throw Move.absent();
    }
    mark = to;
  }

  @Override
  public Write.Receipt commit() {
    store.ownership().checkWritable();
    if (move == null && earlier != null && added == 0) {
      return new Write.Receipt(earlier.records(), true);
    }
    store.room().checkForWrite();
    Versions versions = store.versions();
    LedgerEntry.Key id = key;
    return id == null
        ? versions.asWrite(() -> add(null))
        : versions
            .ledger()
            .inTurn(
                id, () -> versions.asWrite(() -> move == null ? addOnce(id) : advance(id, move)));
  }

  @Override
  public void close() {
    writer.close();
  }

  private Write.Receipt addOnce(LedgerEntry.Key id) {
    LedgerEntry now = store.versions().ledger().find(id);
    if (Objects.equals(now, earlier)) {
      return add(whole(Objects.requireNonNullElse(now, LedgerEntry.none(id))));
    }
    if (now != null && (earlier == null || now.isWhole())) {
      return new Write.Receipt(now.records(), true);
    }
    throw new HdException(
        ErrorCode.STORAGE_FAILED,
        "Records of %s were deleted while they were being written again. Send the write once more"
            .formatted(dataset.id()));
  }

  private Write.Receipt advance(LedgerEntry.Key source, Move asked) {
    Move.checkMark(mark);
    LedgerEntry now =
        Objects.requireNonNullElse(
            store.versions().ledger().find(source), LedgerEntry.none(source));
    if (!now.mark().equals(asked.from()) || (earlier != null && !now.equals(earlier))) {
      throw asked.conflict();
    }
    if (earlier == null) {
      return add(now.next(mark, now.records() + offered, time(), extent, now.holes()));
    }
    if (offered < now.records()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A replay of %s must have its %d records, and has %d"
              .formatted(source.name(), now.records(), offered));
    }
    return add(whole(now));
  }

  /** The entry once this write has filled all its holes. */
  private LedgerEntry whole(LedgerEntry before) {
    return before.next(mark, offered, time(), extent, List.of());
  }

  private long time() {
    return store.settings().folder().now();
  }

  private Write.Receipt add(@Nullable LedgerEntry entry) {
    if (store.versions().current().generation().has(dataset) && writer.isSmall()) {
      store.log().accept(new LogRecord(dataset, entry, writer.encodeSmall()));
    } else {
      store
          .versions()
          .commit(
              Change.adding(dataset, writer.finish(), entry == null ? List.of() : List.of(entry)));
    }
    return new Write.Receipt(added, false);
  }

  private Rows notPresent(Rows rows) {
    return move == null || move.present() <= offered
        ? rows
        : rows.slice((int) Math.min(rows.size(), move.present() - offered), rows.size());
  }

  private Rows missing(Rows rows, LedgerEntry repeated) {
    BitSet missing = new BitSet();
    for (Hole hole : repeated.holes()) {
      int among = Math.clamp(hole.among() - offered, 0, rows.size());
      missing.or(hole.selection().in(dataset, rows).get(0, among));
    }
    if (move != null) {
      missing.set(Math.clamp(repeated.records() - offered, 0, rows.size()), rows.size());
    }
    return rows.take(missing.stream().toArray(), missing.cardinality());
  }
}
