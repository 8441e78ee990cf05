package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.summary.Statistic;
import io.hdstore.domain.summary.Summary;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the summary that answers a stage for a block. One does if each key, filter and condition
 * has one value in each of its cells: it reads only the dimension, or is a bucket of the time.
 */
final class SummaryUse {
  private final Schema schema;
  private final List<Expression> timeKeys = new ArrayList<>();
  private final Set<Field> dimensions = new HashSet<>();
  private final Set<Field> statistics = new HashSet<>();
  private final boolean possible;

  SummaryUse(Stage stage) {
    schema = stage.plan.scan().dataset();
    for (int key = 0; key < stage.keys.size(); key++) {
      Set<Field> fields = new HashSet<>();
      Expression.collectFields(stage.keys.expression(key), fields);
      if (fields.size() == 1 && fields.contains(schema.timeField())) {
        timeKeys.add(stage.keys.expression(key));
      } else {
        dimensions.addAll(fields);
      }
    }
    possible = stage.accumulators.stream().allMatch(accumulator -> accumulator.fromCells() != null);
    for (Accumulator accumulator : stage.accumulators) {
      if (accumulator.fromCells() != null) {
        Expression.collectFields(accumulator.fromCells(), statistics);
      }
    }
    statistics.stream().filter(field -> field.id() >= 0).forEach(dimensions::add);
    statistics.removeAll(dimensions);
  }

  /** The chunk of the only summary that could serve with this filter, or null if none could. */
  @Nullable ChunkKey chunkFor(Filter filter) {
    if (!possible || dimensions.size() > 1) {
      return null;
    }
    Set<Field> fields = dimensions;
    if (filter != Verdict.EVERY_ROW) {
      fields = new HashSet<>(dimensions);
      Filter.collectFields(filter, fields);
    }
    if (fields.size() > 1 || fields.contains(schema.timeField())) {
      return null;
    }
    return BlockEncoder.summaryKey(
        schema, fields.isEmpty() ? Optional.empty() : Optional.of(fields.iterator().next()));
  }

  @Nullable Summary find(Block block, Filter filter, Page scratch) {
    ChunkKey key = chunkFor(filter);
    MemorySegment bytes = key == null ? null : block.chunk(key);
    if (bytes == null) {
      return null;
    }
    Summary summary = new Summary(bytes);
    for (Field statistic : statistics) {
      if (!summary.has(statistic)) {
        return null;
      }
    }
    Field time = schema.timeField();
    return time == null
            || timeKeys.isEmpty()
            || hasOneBucketInEachCell(block, summary, time, scratch)
        ? summary
        : null;
  }

  private boolean hasOneBucketInEachCell(Block block, Summary summary, Field time, Page scratch) {
    if (!summary.has(time)) {
      return false;
    }
    if (isOneBucket(Span.of(block.header().bounds(time)))) {
      return true;
    }
    long[] mins =
        Objects.requireNonNull(summary.open(Statistic.MIN.of(time))).codes().toArray(scratch);
    long[] maxes =
        Objects.requireNonNull(summary.open(Statistic.MAX.of(time))).codes().toArray(scratch);
    // The cells of a batch are neighbours, so one test mostly covers many.
    long width = schema.batchWidth();
    for (int start = 0, end; start < mins.length; start = end) {
      long min = mins[start];
      long max = maxes[start];
      for (end = start + 1;
          end < mins.length && Math.floorDiv(mins[end], width) == Math.floorDiv(min, width);
          end++) {
        min = Math.min(min, mins[end]);
        max = Math.max(max, maxes[end]);
      }
      if (!isOneBucket(Span.of(min, max, false))) {
        return false;
      }
    }
    return true;
  }

  private boolean isOneBucket(Span time) {
    for (Expression key : timeKeys) {
      if (!Spans.of(key, _ -> time).isConstant()) {
        return false;
      }
    }
    return true;
  }
}
