package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.interchange.schema.IndexJson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A dataset's segments in the catalog. Each has the hash of the settings that it was indexed with,
 * and those are listed once, before them.
 */
final class SegmentList {
  private SegmentList() {}

  static void write(List<SegmentInfo> segments, ByteSink sink) {
    Map<IndexSettings, Long> hashes = new LinkedHashMap<>();
    segments.forEach(each -> hashes.computeIfAbsent(each.side().settings(), IndexSettings::hash));
    sink.writeCount(hashes.size());
    hashes.forEach(
        (settings, hash) -> {
          sink.writeLong(hash);
          Frames.writeText(sink, IndexJson.toTree(settings).toString());
        });
    sink.writeCount(segments.size());
    for (SegmentInfo segment : segments) {
      segment.write(sink, Objects.requireNonNull(hashes.get(segment.side().settings())));
    }
  }

  static List<SegmentInfo> read(ByteSource source) {
    Map<Long, IndexSettings> settings = new HashMap<>();
    for (int left = source.readCount(); left > 0; left--) {
      settings.put(source.readLong(), IndexJson.read(Frames.readText(source)));
    }
    List<SegmentInfo> segments = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      segments.add(SegmentInfo.read(source, hash -> Objects.requireNonNull(settings.get(hash))));
    }
    return segments;
  }
}
