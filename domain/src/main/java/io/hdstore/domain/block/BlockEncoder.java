package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.statistics.StatisticsWriter;
import io.hdstore.domain.summary.SummaryWriter;
import io.hdstore.domain.value.Kind;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns rows into blocks, with their indexes and summaries. */
public final class BlockEncoder {
  public static final int MAX_ROWS = 128 * Page.ROWS;

  /** Wide records make blocks of fewer rows, so that a decoded block takes about this much. */
  private static final long MAX_BYTES = 32L << 20;

  private BlockEncoder() {}

  /** The rows of one block, chosen and not yet encoded. Plans can be encoded at the same time. */
  public interface Plan {
    EncodedBlock encode();
  }

  /** A column's chunks. Fields that have the same column share them. */
  private record Stored(CodedColumn coded, byte[] data) {
    static @Nullable Stored of(Column column, Kind kind, boolean indexed) {
      CodedColumn coded = CodedColumn.of(column, kind, indexed);
      return coded == null ? null : new Stored(coded, ColumnChunk.write(coded));
    }
  }

  /** Sorts the rows by batch, and cuts them into blocks, in batch order. */
  public static List<Plan> plan(Schema schema, List<Rows> rows) {
    long count = rows.stream().mapToLong(Rows::size).sum();
    long bytes = rows.stream().mapToLong(Rows::bytes).sum();
    return plan(schema, rows, Math.clamp(MAX_BYTES * count / Math.max(1, bytes), 1, MAX_ROWS));
  }

  public static List<Plan> plan(Schema schema, List<Rows> rows, int maxRows) {
    Parts parts = new Parts(rows);
    Redundancy redundancy = new Redundancy(schema, rows);
    return BlockCutter.cut(schema, parts, maxRows).stream()
        .<Plan>map(cut -> () -> encode(schema, parts, redundancy, cut))
        .toList();
  }

  /** The block's indexes and summaries, made again from its data. */
  public static Map<ChunkKey, byte[]> derive(Schema schema, Block block) {
    Rows rows = BlockDecoder.rows(schema, block);
    long[] batches =
        BlockCutter.batchNumbers(schema, rows.column(schema.fields().indexOf(schema.batchField())));
    int[] batchEnds =
        IntStream.rangeClosed(1, rows.size())
            .filter(end -> end == rows.size() || batches[end] != batches[end - 1])
            .toArray();
    Map<ChunkKey, byte[]> chunks =
        new LinkedHashMap<>(
            encode(
                    schema,
                    new Redundancy(schema, List.of(rows)).columns(rows::column, rows.size()),
                    batchEnds)
                .chunks());
    chunks.keySet().removeIf(key -> !key.isDerived());
    return chunks;
  }

  private static EncodedBlock encode(
      Schema schema, Parts parts, Redundancy redundancy, BlockCutter.Cut cut) {
    IntFunction<Column> ordered = Clustering.columns(schema, parts, cut);
    return encode(schema, redundancy.columns(ordered, cut.runs().rows()), cut.batchEnds());
  }

  private static EncodedBlock encode(
      Schema schema, IntFunction<@Nullable Column> columns, int[] batchEnds) {
    int rows = batchEnds[batchEnds.length - 1];
    Map<Integer, ColumnBounds> bounds = new HashMap<>();
    Map<ChunkKey, byte[]> chunks = new LinkedHashMap<>();
    IdentityHashMap<Column, Stored> done = new IdentityHashMap<>();
    IdentityHashMap<Column, Stored> doneUnindexed = new IdentityHashMap<>();
    IdentityHashMap<Column, byte[]> indexes = new IdentityHashMap<>();
    SummaryWriter summaries = new SummaryWriter(schema, batchEnds);
    StatisticsWriter statistics = new StatisticsWriter(schema, rows);
    for (int position = 0; position < schema.fields().size(); position++) {
      Field field = schema.fields().get(position);
      Column column = columns.apply(position);
      boolean indexed = schema.indexes().covers(field);
      Stored stored =
          column == null
              ? null
              : (indexed ? done : doneUnindexed)
                  .computeIfAbsent(column, _ -> Stored.of(column, field.kind(), indexed));
      if (column == null || stored == null) {
        continue;
      }
      CodedColumn coded = stored.coded();
      Coding coding = coded.coding();
      bounds.put(
          field.id(),
          new ColumnBounds(
              coding.value(coded.minCode()), coding.value(coded.maxCode()), coded.nullCount()));
      chunks.put(new ChunkKey(ChunkKey.Role.DATA, field.id()), stored.data());
      byte[] index =
          indexed
              ? indexes.computeIfAbsent(
                  column, _ -> ColumnIndex.write(coded, field.kind(), schema.indexes()))
              : null;
      if (index != null) {
        chunks.put(new ChunkKey(ChunkKey.Role.INDEX, field.id()), index);
      }
      summaries.add(field, column, coded);
      statistics.add(field, column, coded);
    }
    summaries.write().forEach((field, table) -> chunks.put(summaryKey(schema, field), table));
    statistics
        .write()
        .forEach((id, table) -> chunks.put(new ChunkKey(ChunkKey.Role.STATISTICS, id), table));
    return new EncodedBlock(new BlockHeader(rows, bounds), Collections.unmodifiableMap(chunks));
  }

  /** Where the summary for each value of a field lies, or with no field, the totals. */
  public static ChunkKey summaryKey(Schema schema, Optional<Field> dimension) {
    return dimension
        .map(field -> new ChunkKey(ChunkKey.Role.SUMMARY, field.id()))
        .orElseGet(() -> new ChunkKey(ChunkKey.Role.TOTALS, schema.batchField().id()));
  }
}
