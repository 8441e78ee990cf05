package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One dataset's segments at one moment, ordered by their first batch. */
final class Dataset {
  private final Schema schema;
  private final List<Segment> segments;
  private volatile @Nullable List<Block> blocks;

  Dataset(Schema schema, Collection<Segment> segments) {
    this.schema = schema;
    this.segments =
        segments.stream().sorted(Comparator.comparing(segment -> segment.info().low())).toList();
  }

  Schema schema() {
    return schema;
  }

  List<Segment> segments() {
    return segments;
  }

  /** The blocks of all the segments, for a caller that holds them. */
  List<Block> blocks() {
    List<Block> known = blocks;
    if (known == null) {
      known = segments.stream().flatMap(segment -> segment.blocks().stream()).toList();
      blocks = known;
    }
    return known;
  }
}
