package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Mapping;
import io.hdstore.domain.schema.Schema;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One dataset at one moment, with its segments ordered by their first batch. */
final class Dataset {
  private final Schema schema;
  private final Retention retention;
  private final List<Segment> segments;
  private volatile @Nullable List<BlockGroup> groups;

  Dataset(Schema schema, Retention retention, Collection<Segment> segments) {
    this.schema = schema;
    this.retention = retention;
    this.segments =
        segments.stream().sorted(Comparator.comparing(segment -> segment.info().low())).toList();
  }

  Schema schema() {
    return schema;
  }

  String id() {
    return schema.id();
  }

  Retention retention() {
    return retention;
  }

  List<Segment> segments() {
    return segments;
  }

  long rows() {
    return segments.stream().mapToLong(segment -> segment.info().rows()).sum();
  }

  long bytes() {
    return segments.stream().mapToLong(segment -> segment.info().bytes()).sum();
  }

  /** The groups of all the segments, for a caller that holds them. */
  List<BlockGroup> groups() {
    List<BlockGroup> known = groups;
    if (known == null) {
      known = segments.stream().<BlockGroup>flatMap(segment -> segment.groups().stream()).toList();
      groups = known;
    }
    return known;
  }

  /**
   * A scan names fields by their IDs, so it must not meet another dataset that has taken this one's
   * name, nor a code for which it has no label.
   */
  void checkReadableAs(Schema planned) {
    if (!planned.includes(schema)
        && !(schema.includes(planned)
            && planned.fields().stream().allMatch(this::showsEveryValue))) {
      throw new HdException(
          ErrorCode.DATASET_EXISTS,
          "The dataset %s changed while the statement began. Run it again".formatted(schema.id()));
    }
  }

  private boolean showsEveryValue(Field field) {
    Mapping mapping = field.mapping();
    return mapping == null
        || mapping.holdsEveryValue()
        || mapping.equals(schema.field(field.name()).orElseThrow().mapping());
  }
}
