package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.LogRecord;
import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.application.store.Draft;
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

  /** An earlier write with this ID. Only the records that lie in its holes are added again. */
  private final @Nullable LedgerEntry earlier;

  private final SegmentWriter writer;
  private Extent extent = Extent.NONE;
  private long offered;
  private long added;

  /** What a draft needs of its store. */
  record Parts(
      FolderLock ownership,
      Room room,
      Versions versions,
      SegmentWriter.Settings settings,
      Executor executor,
      Consumer<LogRecord> log) {}

  FolderDraft(Parts store, Schema dataset, @Nullable String writeId) {
    this.store = store;
    this.dataset = store.versions().current().generation().indexedAsStored(dataset);
    this.key = writeId == null ? null : new LedgerEntry.Key(dataset.id(), writeId);
    this.earlier = key == null ? null : store.versions().ledger().find(key);
    this.writer = SegmentWriter.forWrite(store.settings(), this.dataset, store.executor());
  }

  @Override
  public void append(Rows rows) {
    store.ownership().checkWritable();
    Rows missing = earlier == null ? rows : inHoles(rows, earlier.holes());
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
  public Write.Receipt commit() {
    store.ownership().checkWritable();
    if (earlier != null && added == 0) {
      return new Write.Receipt(earlier.records(), true);
    }
    store.room().checkForWrite();
    Versions versions = store.versions();
    LedgerEntry.Key id = key;
    return id == null
        ? versions.asWrite(() -> add(null))
        : versions.ledger().inTurn(id, () -> versions.asWrite(() -> addOnce(id)));
  }

  @Override
  public void close() {
    writer.close();
  }

  private Write.Receipt addOnce(LedgerEntry.Key id) {
    LedgerEntry now = store.versions().ledger().find(id);
    if (Objects.equals(now, earlier)) {
      Extent all = earlier == null ? extent : extent.union(earlier.extent());
      return add(new LedgerEntry(id, offered, store.settings().folder().now(), all, List.of()));
    }
    if (now != null && (earlier == null || now.isWhole())) {
      return new Write.Receipt(now.records(), true);
    }
    throw new HdException(
        ErrorCode.STORAGE_FAILED,
        "Records of %s were deleted while they were being written again. Send the write once more"
            .formatted(dataset.id()));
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

  private Rows inHoles(Rows rows, List<Selection> holes) {
    BitSet missing = new BitSet();
    holes.forEach(hole -> missing.or(hole.in(dataset, rows)));
    return rows.take(missing.stream().toArray(), missing.cardinality());
  }
}
