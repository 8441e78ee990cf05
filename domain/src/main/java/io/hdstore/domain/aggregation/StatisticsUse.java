package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.statistics.StatisticsTable;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the stored statistics that give a block's sketches of a measure. They do if the filter and
 * the keys that vary in the block read at most one field, and the statistics are kept by it.
 */
final class StatisticsUse {
  private record Table(ChunkKey chunk, @Nullable Integer by) {}

  private final List<Table> tables;

  StatisticsUse(Schema schema, Measure measure) {
    tables =
        schema.indexes().statistics().stream()
            .filter(choice -> serves(choice, measure, schema))
            .map(
                choice ->
                    new Table(
                        new ChunkKey(ChunkKey.Role.STATISTICS, choice.chunkId(schema)),
                        idOf(choice.byIn(schema))))
            .toList();
  }

  @Nullable StatisticsTable find(Block block, Filter filter, List<Expression> varyingKeys) {
    Set<Field> fields = new HashSet<>();
    Filter.collectFields(filter, fields);
    varyingKeys.forEach(key -> Expression.collectFields(key, fields));
    if (fields.size() > 1) {
      return null;
    }
    Integer by = fields.isEmpty() ? null : fields.iterator().next().id();
    for (Table table : tables) {
      MemorySegment bytes = Objects.equals(table.by(), by) ? block.chunk(table.chunk()) : null;
      if (bytes != null) {
        return new StatisticsTable(bytes);
      }
    }
    return null;
  }

  private static @Nullable Integer idOf(@Nullable Field field) {
    return field == null ? null : field.id();
  }

  /** The statistics of every measure hold the timeline of the time index. */
  private static boolean serves(StatisticsChoice choice, Measure measure, Schema schema) {
    Field kept =
        measure.aggregate() == Measure.Aggregate.TIMELINE
            ? schema.timeField()
            : choice.measureIn(schema);
    return kept != null
        && measure.argument() instanceof Expression.FieldValue(Field field)
        && field.id() == kept.id();
  }
}
