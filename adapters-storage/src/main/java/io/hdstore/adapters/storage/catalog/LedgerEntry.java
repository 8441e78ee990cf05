package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger knows of one write, or of all the writes that have moved one source.
 *
 * @param serial counts the entries under its key, which may reach the file in any order
 * @param mark the position of a source
 * @param time when it committed, in Unix seconds
 * @param holes the deletes that may have taken some of its records
 */
public record LedgerEntry(
    Key key, long serial, String mark, long records, long time, Extent extent, List<Hole> holes) {
  /**
   * @param name a write's ID or a source's name
   */
  public record Key(String datasetId, boolean isSource, String name) {
    static final Comparator<Key> ORDER =
        Comparator.comparing(Key::datasetId).thenComparing(Key::isSource).thenComparing(Key::name);

    public static Key ofWrite(String datasetId, String writeId) {
      return new Key(datasetId, false, writeId);
    }

    public static Key ofSource(String datasetId, String source) {
      return new Key(datasetId, true, source);
    }
  }

  /** What stands for a key that the ledger lacks. */
  public static LedgerEntry none(Key key) {
    return new LedgerEntry(key, 0, Move.START, 0, 0, Extent.NONE, List.of());
  }

  public static LedgerEntry read(ByteSource source) {
    Key key =
        new Key(Frames.readText(source).intern(), source.readByte() != 0, Frames.readText(source));
    long serial = source.readLong();
    String mark = Frames.readText(source);
    long records = source.readLong();
    long time = source.readLong();
    Extent extent = Extent.read(source);
    List<Hole> holes = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      holes.add(Hole.read(source));
    }
    return new LedgerEntry(key, serial, mark, records, time, extent, List.copyOf(holes));
  }

  public void write(ByteSink sink) {
    Frames.writeText(sink, key.datasetId());
    sink.writeByte(key.isSource() ? 1 : 0);
    Frames.writeText(sink, key.name());
    sink.writeLong(serial);
    Frames.writeText(sink, mark);
    sink.writeLong(records);
    sink.writeLong(time);
    extent.write(sink);
    sink.writeCount(holes.size());
    holes.forEach(hole -> hole.write(sink));
  }

  public boolean isWhole() {
    return holes.isEmpty();
  }

  /** The entry after a further write, whose records have this extent. */
  public LedgerEntry next(String to, long allRecords, long now, Extent more, List<Hole> left) {
    return new LedgerEntry(key, serial + 1, to, allRecords, now, extent.union(more), left);
  }

  /** The entry after a delete, or null for a write of which no record is left. */
  public @Nullable LedgerEntry without(Selection deleted) {
    if (deleted.shareOf(extent) == Selection.Share.NONE) {
      return this;
    }
    Hole newest = new Hole(deleted, key.isSource() ? records : Long.MAX_VALUE);
    List<Hole> all = new ArrayList<>();
    for (Hole hole : holes.reversed()) {
      Hole both = newest.joined(hole);
      if (both == null) {
        all.addFirst(hole);
      } else {
        newest = both;
      }
    }
    all.add(newest);
    if (newest.selection().shareOf(extent) != Selection.Share.ALL) {
      return new LedgerEntry(key, serial, mark, records, time, extent, List.copyOf(all));
    }
    Hole everything = new Hole(new Selection(deleted.fieldId(), ValueSet.ALL), records);
    return key.isSource()
        ? new LedgerEntry(key, serial, mark, records, time, Extent.NONE, List.of(everything))
        : null;
  }

  Position position() {
    Position.Kept cut = extent.equals(Extent.NONE) ? Position.Kept.NONE : Position.Kept.SOME;
    return new Position(key.name(), mark, isWhole() ? Position.Kept.ALL : cut);
  }

  /** Of two entries under one key. */
  static LedgerEntry newer(LedgerEntry one, LedgerEntry other) {
    return other.serial > one.serial ? other : one;
  }
}
