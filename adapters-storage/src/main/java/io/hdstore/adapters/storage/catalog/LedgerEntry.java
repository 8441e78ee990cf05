package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of one write.
 *
 * @param time when it committed, in Unix seconds
 * @param holes the deletes that may have taken some of its records, at most one for each field
 */
public record LedgerEntry(Key key, long records, long time, Extent extent, List<Selection> holes) {
  public record Key(String datasetId, String writeId) {}

  public static LedgerEntry read(ByteSource source) {
    Key key = new Key(Frames.readText(source).intern(), Frames.readText(source));
    long records = source.readLong();
    long time = source.readLong();
    Extent extent = Extent.read(source);
    List<Selection> holes = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      holes.add(Selection.read(source));
    }
    return new LedgerEntry(key, records, time, extent, List.copyOf(holes));
  }

  public void write(ByteSink sink) {
    Frames.writeText(sink, key.datasetId());
    Frames.writeText(sink, key.writeId());
    sink.writeLong(records);
    sink.writeLong(time);
    extent.write(sink);
    sink.writeCount(holes.size());
    holes.forEach(hole -> hole.write(sink));
  }

  public boolean isWhole() {
    return holes.isEmpty();
  }

  /** The entry after a delete, or null if none of the write's records is left. */
  public @Nullable LedgerEntry without(Selection deleted) {
    if (deleted.shareOf(extent) == Selection.Share.NONE) {
      return this;
    }
    Selection joined = deleted;
    List<Selection> all = new ArrayList<>();
    for (Selection hole : holes) {
      if (hole.fieldId() == deleted.fieldId()) {
        joined = new Selection(hole.fieldId(), hole.values().union(deleted.values()));
      } else {
        all.add(hole);
      }
    }
    all.add(joined);
    return joined.shareOf(extent) == Selection.Share.ALL
        ? null
        : new LedgerEntry(key, records, time, extent, List.copyOf(all));
  }
}
