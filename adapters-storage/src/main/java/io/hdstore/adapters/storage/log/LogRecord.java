package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One small write. The log holds its data chunks, and recovery derives the others.
 *
 * @param ledgerEntry null for a write that has no ID
 */
public record LogRecord(
    Schema dataset, @Nullable LedgerEntry ledgerEntry, List<EncodedBlock> blocks) {
  public long rows() {
    long rows = 0;
    for (EncodedBlock block : blocks) {
      rows += block.header().rows();
    }
    return rows;
  }

  byte[] toFrame() {
    ByteSink sink = new ByteSink(1024);
    Frames.writeText(sink, dataset.id());
    sink.writeCount(ledgerEntry == null ? 0 : 1);
    if (ledgerEntry != null) {
      ledgerEntry.write(sink);
    }
    sink.writeCount(blocks.size());
    for (EncodedBlock block : blocks) {
      Map<ChunkKey, byte[]> data = new HashMap<>(block.chunks());
      data.keySet().removeIf(ChunkKey::isDerived);
      sink.writeSection(block.header().toBytes());
      sink.writeCount(data.size());
      data.forEach(
          (key, chunk) -> {
            Frames.writeKey(sink, key);
            sink.writeSection(chunk);
          });
    }
    return Frames.frame(sink);
  }

  /** Whether the record in the payload moves a source of one of these datasets. */
  static boolean movesSource(MemorySegment payload, Predicate<String> datasets) {
    ByteSource source = new ByteSource(payload);
    return datasets.test(Frames.readText(source))
        && source.readCount() > 0
        && LedgerEntry.read(source).key().isSource();
  }

  static LogRecord read(MemorySegment payload, Function<String, Schema> schemas) {
    ByteSource source = new ByteSource(payload);
    Schema dataset = schemas.apply(Frames.readText(source));
    LedgerEntry entry = source.readCount() == 0 ? null : LedgerEntry.read(source);
    List<EncodedBlock> blocks = new ArrayList<>();
    for (int left = source.readCount(); left > 0; left--) {
      BlockHeader header = BlockHeader.read(source.readSection());
      Map<ChunkKey, byte[]> chunks = new HashMap<>();
      for (int count = source.readCount(); count > 0; count--) {
        chunks.put(Frames.readKey(source), source.readSection().toArray(ValueLayout.JAVA_BYTE));
      }
      chunks.putAll(BlockEncoder.derive(dataset, new EncodedBlock(header, chunks)));
      blocks.add(new EncodedBlock(header, chunks));
    }
    return new LogRecord(dataset, entry, blocks);
  }
}
