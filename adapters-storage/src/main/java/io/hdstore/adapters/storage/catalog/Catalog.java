package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The one file that says what is committed. It is replaced whole, by a rename.
 *
 * @param firstLog the first log file whose records are not in segments
 * @param ledgerBytes how much of the ledger file is committed
 */
public record Catalog(long firstLog, long ledgerBytes, Map<Schema, List<SegmentInfo>> datasets) {
  public static Path fileIn(Path folder) {
    return folder.resolve("hdstore.catalog");
  }

  public static Catalog read(Path folder) {
    Path file = fileIn(folder);
    MemorySegment content = Disk.read(file);
    FileKind.CATALOG.checkHeader(file, content, 0);
    ByteSource source = new ByteSource(Frames.requirePayload(file, content, FileKind.HEADER_BYTES));
    long firstLog = source.readLong();
    long ledgerBytes = source.readLong();
    Map<Schema, List<SegmentInfo>> datasets = new LinkedHashMap<>();
    for (int left = source.readCount(); left > 0; left--) {
      List<SegmentInfo> segments = new ArrayList<>();
      datasets.put(SchemaJson.read(Frames.readText(source)), segments);
      for (int count = source.readCount(); count > 0; count--) {
        segments.add(SegmentInfo.read(source));
      }
    }
    return new Catalog(firstLog, ledgerBytes, datasets);
  }

  public Set<Long> segmentIds() {
    return datasets.values().stream()
        .flatMap(List::stream)
        .map(SegmentInfo::id)
        .collect(Collectors.toSet());
  }

  /** Replaces the file, or fails and leaves it as it was. The folder must be synced afterwards. */
  public void write(Path folder) {
    ByteSink sink = new ByteSink(4096);
    sink.writeLong(firstLog);
    sink.writeLong(ledgerBytes);
    sink.writeCount(datasets.size());
    datasets.forEach(
        (schema, segments) -> {
          Frames.writeText(sink, SchemaJson.toTree(schema).toString());
          sink.writeCount(segments.size());
          segments.forEach(segment -> segment.write(sink));
        });
    Disk.replace(fileIn(folder), FileKind.CATALOG.header(0), Frames.frame(sink));
  }
}
