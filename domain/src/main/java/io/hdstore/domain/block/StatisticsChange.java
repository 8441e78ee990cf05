package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.statistics.StatisticsWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the statistics that a schema asks for differ from those of earlier settings. */
final class StatisticsChange {
  private final Set<Integer> wanted;

  /** The schema with only the choices that are new. */
  private final Schema additions;

  private final List<Field> inputs;

  StatisticsChange(IndexSettings before, Schema schema) {
    List<StatisticsChoice> choices = schema.indexes().statistics();
    List<StatisticsChoice> added =
        choices.stream().filter(choice -> !before.statistics().contains(choice)).toList();
    wanted = choices.stream().map(choice -> choice.chunkId(schema)).collect(Collectors.toSet());
    additions = schema.withIndexes(schema.indexes().withStatistics(added));
    inputs =
        added.stream()
            .flatMap(
                each -> Stream.of(each.measureIn(schema), each.byIn(schema), schema.timeField()))
            .filter(Objects::nonNull)
            .distinct()
            .toList();
  }

  boolean drops(ChunkKey key) {
    return key.role() == ChunkKey.Role.STATISTICS && !wanted.contains(key.fieldId());
  }

  /** The block's new statistics, and the overall ones of their measures. */
  Map<ChunkKey, byte[]> add(Block block, Page scratch) {
    StatisticsWriter writer = new StatisticsWriter(additions, block.header().rows());
    for (Field field : inputs) {
      ColumnChunk chunk = BlockDecoder.open(block, field);
      if (chunk != null) {
        Column column = chunk.decode(scratch);
        writer.add(field, column, Objects.requireNonNull(CodedColumn.of(column, field.kind())));
      }
    }
    Map<ChunkKey, byte[]> chunks = new HashMap<>();
    writer
        .write()
        .forEach((id, table) -> chunks.put(new ChunkKey(ChunkKey.Role.STATISTICS, id), table));
    return chunks;
  }
}
