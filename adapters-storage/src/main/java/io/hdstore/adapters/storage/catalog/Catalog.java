package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.Tally;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The one file that says what is committed. It is replaced whole, by a rename. All datasets depend
 * on it, so it holds its content twice.
 *
 * @param storeId random, so that a backup of one store is not replaced by that of another
 * @param firstLog the first log file whose records are not in segments
 */
public record Catalog(long storeId, long firstLog, LedgerFile ledger, List<Entry> datasets) {
  public static final String NAME = "hdstore.catalog";

  private static final System.Logger LOG = System.getLogger(Catalog.class.getName());

  public record Entry(Schema schema, Retention retention, List<SegmentInfo> segments) {}

  public static Catalog empty(long firstLog) {
    return new Catalog(new SecureRandom().nextLong(), firstLog, LedgerFile.EMPTY, List.of());
  }

  public static Path fileIn(Path folder) {
    return folder.resolve(NAME);
  }

  public static Catalog read(Path folder) {
    return parse(fileIn(folder), Disk.read(fileIn(folder)));
  }

  /** Reads the file, and if only one of its halves is sound, writes it again from that. */
  public static Catalog recover(Path folder) {
    Path file = fileIn(folder);
    MemorySegment content = Disk.read(file);
    try {
      return parse(file, content);
    } catch (HdException damage) {
      for (long start : List.of(0L, content.byteSize() / 2)) {
        MemorySegment half = content.asSlice(start);
        if (FileKind.CATALOG.startsWithHeader(half, 0)
            && Frames.payloadAt(half, FileKind.HEADER_BYTES) != null) {
          LOG.log(System.Logger.Level.WARNING, damage.getMessage() + ". Using its other copy");
          Catalog catalog = parseHalf(file, half);
          catalog.write(folder);
          return catalog;
        }
      }
      throw damage;
    }
  }

  public static Catalog parse(Path file, MemorySegment content) {
    Catalog catalog = parseHalf(file, content);
    long half = content.byteSize() / 2;
    if (content.asSlice(0, half).mismatch(content.asSlice(half)) >= 0) {
      throw Disk.damaged(file, "its second half is damaged or cut short");
    }
    return catalog;
  }

  private static Catalog parseHalf(Path file, MemorySegment content) {
    FileKind.CATALOG.checkHeader(file, content, 0);
    ByteSource source = new ByteSource(Frames.requirePayload(file, content, FileKind.HEADER_BYTES));
    long storeId = source.readLong();
    long firstLog = source.readLong();
    LedgerFile ledger = new LedgerFile(source.readLong(), source.readLong(), Tally.read(source));
    List<Entry> datasets = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      Schema schema = SchemaJson.read(Frames.readText(source));
      Retention retention = new Retention(source.readLong(), source.readLong());
      datasets.add(new Entry(schema, retention, SegmentList.read(source)));
    }
    return new Catalog(storeId, firstLog, ledger, datasets);
  }

  /** The names of the segment files and the side files. */
  public Set<String> segmentFiles() {
    return datasets.stream()
        .flatMap(dataset -> dataset.segments().stream())
        .flatMap(segment -> SegmentFolder.namesOf(segment).stream())
        .collect(Collectors.toSet());
  }

  /** Replaces the file, or fails and leaves it as it was. The folder must be synced afterwards. */
  public void write(Path folder) {
    ByteSink sink = new ByteSink(4096);
    sink.writeLong(storeId);
    sink.writeLong(firstLog);
    sink.writeLong(ledger.number());
    sink.writeLong(ledger.length());
    ledger.tally().write(sink);
    sink.writeCount(datasets.size());
    for (Entry dataset : datasets) {
      Frames.writeText(sink, SchemaJson.toTree(dataset.schema()).toString());
      sink.writeLong(dataset.retention().maxAgeSeconds());
      sink.writeLong(dataset.retention().maxBytes());
      SegmentList.write(dataset.segments(), sink);
    }
    byte[] header = FileKind.CATALOG.header(0);
    byte[] frame = Frames.frame(sink);
    Disk.replace(fileIn(folder), header, frame, header, frame);
  }
}
