package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out changes to datasets, one at a time, and retention in the background. */
final class Editor {
  private final Versions versions;
  private final Flusher flusher;
  private final Merger merger;
  private final Deleter deleter;
  private final Indexer indexer;
  private final SegmentFolder folder;
  private final Room room;

  Editor(
      Versions versions,
      Flusher flusher,
      Merger merger,
      Indexer indexer,
      SegmentFolder folder,
      Room room) {
    this.versions = versions;
    this.flusher = flusher;
    this.merger = merger;
    this.indexer = indexer;
    this.deleter = new Deleter(versions, flusher, folder);
    this.folder = folder;
    this.room = room;
  }

  synchronized ChangeReport change(DatasetChange change) {
    List<Dataset> parts = versions.current().generation().partsOf(change.datasetId());
    return parts.isEmpty() ? ChangeReport.NONE : change(parts, change, false);
  }

  /** Applies each retention that is due. One that fails does not hold up the others. */
  synchronized void expireWhereDue() {
    room.keepReserve();
    Version version = versions.current();
    RuntimeException failure = null;
    for (Dataset dataset : version.generation().datasets()) {
      long now = Expiry.lastStep(dataset.retention(), folder.now());
      try {
        if (Expiry.isDue(version, dataset, now)) {
          var _ = expire(dataset.schema().id(), dataset.retention(), now);
        }
      } catch (HdException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /** The parts are a dataset and its broadcast writes, which change in one commit. */
  private ChangeReport change(List<Dataset> parts, DatasetChange change, boolean dry) {
    Schema schema = parts.getFirst().schema();
    return switch (change) {
      case DatasetChange.DryRun run -> change(parts, run.change(), true);
      case DatasetChange.Extend extend -> {
        var _ = amendSchemas(parts, now -> Versions.storable(now.extendedBy(extend.schema())), dry);
        yield report(parts, Deleter.Loss.NONE);
      }
      case DatasetChange.DeleteRange delete -> {
        Selection selection = selection(schema, delete);
        yield dry
            ? total(parts, part -> preview(part.id(), part.retention(), _ -> selection))
            : report(parts, delete(ids(parts), selection));
      }
      case DatasetChange.Drop _ -> {
        Selection all = Selection.of(schema.batchField(), Range.ALL);
        yield dry
            ? total(parts, part -> preview(part.id(), Retention.OFF, _ -> all))
            : report(parts, delete(ids(parts), all, () -> deleter.drop(change.datasetId())));
      }
      case DatasetChange.Retain(String _, Retention retention) -> {
        if (!retention.isOff()) {
          var _ = Retention.timeOf(schema);
        }
        if (!dry && parts.stream().anyMatch(part -> !part.retention().equals(retention))) {
          amend(parts, old -> new Dataset(old.schema(), retention, old.segments()));
        }
        yield total(parts, part -> apply(part, retention, dry));
      }
      case DatasetChange.Expire _ -> total(parts, part -> apply(part, part.retention(), dry));
      case DatasetChange.SetIndexes set -> {
        if (amendSchemas(parts, set::appliedTo, dry)) {
          // The log's blocks have the old indexes, and get the new ones on their way into a
          // segment.
          ids(parts).forEach(this::flushIfPossible);
        }
        yield total(
            parts, part -> report(part.id()).with(indexer.survey(set.appliedTo(part.schema()))));
      }
      case DatasetChange.BuildIndexes _ -> total(parts, part -> buildIndexes(part, dry));
    };
  }

  private ChangeReport buildIndexes(Dataset dataset, boolean dry) {
    boolean due = !dry && indexer.survey(dataset.schema()).staleSegments() > 0;
    IndexReport.Work work =
        due ? merger.excluded(() -> indexer.step(dataset.id())) : IndexReport.Work.NONE;
    return report(dataset.id()).with(indexer.survey(dataset.schema()).after(work));
  }

  private ChangeReport apply(Dataset dataset, Retention retention, boolean dry) {
    String id = dataset.id();
    long now = folder.now();
    if (dry) {
      return preview(
          id,
          retention,
          pinned ->
              retention.isOff()
                  ? new Selection(pinned.schema().batchField().id(), ValueSet.NONE)
                  : Expiry.of(pinned, retention, now));
    }
    Deleter.Loss loss = retention.isOff() ? Deleter.Loss.NONE : expire(id, retention, now);
    room.keepReserve();
    return report(List.of(dataset), loss);
  }

  /** Sizes are estimates until the files are written, so a cut by size may need another. */
  private Deleter.Loss expire(String id, Retention retention, long now) {
    Deleter.Loss loss = Deleter.Loss.NONE;
    do {
      flushIfPossible(id);
      Selection selection;
      try (Pin pin = versions.pin()) {
        selection = Expiry.of(pin.named(id), retention, now);
      }
      loss = loss.plus(delete(List.of(id), selection));
    } while (Expiry.isTooLarge(versions.current().generation().named(id), retention));
    return loss;
  }

  private Deleter.Loss delete(List<String> ids, Selection selection) {
    return delete(ids, selection, () -> deleter.delete(ids, selection));
  }

  /** On a full disk it goes in steps, each of which makes room for the next. */
  private Deleter.Loss delete(List<String> ids, Selection selection, Supplier<Deleter.Loss> whole) {
    Supplier<Deleter.Loss> inSteps =
        () ->
            ids.stream()
                .map(id -> deleter.deleteInSteps(id, selection))
                .reduce(Deleter.Loss.NONE, Deleter.Loss::plus)
                .plus(whole.get());
    return selection.values().isEmpty()
        ? Deleter.Loss.NONE
        : merger.excluded(() -> withReserve(whole, inSteps));
  }

  /** Returns whether it changed any. A dry run, too, fails if the edit does not suit one. */
  private boolean amendSchemas(List<Dataset> parts, UnaryOperator<Schema> edit, boolean dry) {
    List<Schema> schemas = parts.stream().map(Dataset::schema).toList();
    if (schemas.stream().map(edit).toList().equals(schemas) || dry) {
      return false;
    }
    amend(parts, now -> new Dataset(edit.apply(now.schema()), now.retention(), now.segments()));
    return true;
  }

  private void amend(List<Dataset> parts, Function<Dataset, @Nullable Dataset> amendment) {
    Supplier<Boolean> commit =
        () -> {
          versions.commit(Change.amending(ids(parts), amendment));
          return true;
        };
    var _ = withReserve(commit, commit);
  }

  private <T> T withReserve(Supplier<T> first, Supplier<T> onFullDisk) {
    try {
      return first.get();
    } catch (HdException e) {
      requireFullDisk(e);
      room.releaseReserve();
      try {
        return onFullDisk.get();
      } finally {
        room.keepReserve();
      }
    }
  }

  /**
   * Records have their final size only in segments. Without room, those in the log do not count.
   */
  private void flushIfPossible(String id) {
    try {
      flusher.flush(id);
    } catch (HdException e) {
      requireFullDisk(e);
    }
  }

  private static void requireFullDisk(HdException failure) {
    if (failure.code() != ErrorCode.DISK_FULL) {
      throw failure;
    }
  }

  private ChangeReport preview(
      String id, Retention retention, Function<Dataset, Selection> chooser) {
    if (retention.maxBytes() > 0) {
      flushIfPossible(id);
    }
    try (Pin pin = versions.pin()) {
      Dataset dataset = pin.named(id);
      Schema schema = dataset.schema();
      Selection selection = chooser.apply(dataset);
      long records =
          dataset.segments().stream().mapToLong(segment -> selection.count(schema, segment)).sum()
              + pin.version().logBlocks(dataset).stream()
                  .mapToLong(block -> selection.count(schema, block))
                  .sum();
      long bytes = Expiry.bytesOf(dataset, selection);
      return new ChangeReport(
          true,
          records,
          bytes,
          pin.version().rows(dataset) - records,
          dataset.bytes() - bytes,
          retention);
    }
  }

  private ChangeReport report(List<Dataset> parts, Deleter.Loss loss) {
    return new ChangeReport(true, loss.records(), loss.bytes(), 0, 0, Retention.OFF)
        .plus(total(parts, part -> report(part.id())));
  }

  /** What is kept now. */
  private ChangeReport report(String id) {
    Version version = versions.current();
    Dataset dataset = version.generation().find(id);
    return dataset == null
        ? ChangeReport.NONE
        : new ChangeReport(true, 0, 0, version.rows(dataset), dataset.bytes(), dataset.retention());
  }

  private static ChangeReport total(List<Dataset> parts, Function<Dataset, ChangeReport> each) {
    return parts.stream().map(each).reduce(ChangeReport::plus).orElseThrow();
  }

  private static List<String> ids(List<Dataset> parts) {
    return parts.stream().map(Dataset::id).toList();
  }

  private static Selection selection(Schema schema, DatasetChange.DeleteRange delete) {
    Range range = delete.range();
    Field field =
        schema
            .field(delete.field())
            .filter(Extent.fieldsOf(schema)::contains)
            .orElseThrow(() -> refusal(delete, "it is neither the time index nor the batch field"));
    boolean text = field.kind() == Kind.BYTES;
    if (Stream.of(range.low(), range.high())
        .anyMatch(
            end ->
                end != null && !(text ? end instanceof Value.Bytes : end instanceof Value.Whole))) {
      throw refusal(
          delete, "the ends of the range must be " + (text ? "strings" : "whole numbers"));
    }
    return Selection.of(field, range);
  }

  private static HdException refusal(DatasetChange.DeleteRange delete, String reason) {
    return new HdException(
        ErrorCode.INVALID_REQUEST,
        "Cannot delete from %s by %s: %s".formatted(delete.datasetId(), delete.field(), reason));
  }
}
