package io.hdstore.sdk.ingest;

import io.hdstore.adapters.fhdwp.writes.Chunk;
import io.hdstore.domain.batch.BatchId;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.jspecify.annotations.Nullable;

/** Cuts an Arrow batch into frames. */
final class ArrowChunks {
  private static final int USUAL_BYTES = 2 << 20;

  private ArrowChunks() {}

  static void send(
      @Nullable BatchId batch,
      VectorSchemaRoot root,
      DictionaryProvider dictionaries,
      Consumer<Chunk> sink) {
    int size = root.getRowCount();
    long bytes =
        root.getFieldVectors().stream().mapToLong(vector -> vector.getBufferSizeFor(size)).sum();
    if (bytes <= USUAL_BYTES || size == 1) {
      sink.accept(Chunk.ofArrow(batch, serialize(root, dictionaries)));
      return;
    }
    int step = (int) Math.max(1, size / (1 + 2 * bytes / USUAL_BYTES));
    for (int from = 0; from < size; from += step) {
      try (VectorSchemaRoot part = root.slice(from, Math.min(step, size - from))) {
        send(batch, part, dictionaries, sink);
      }
    }
  }

  private static byte[] serialize(VectorSchemaRoot root, DictionaryProvider dictionaries) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ArrowStreamWriter writer = new ArrowStreamWriter(root, dictionaries, bytes)) {
      writer.writeBatch();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
