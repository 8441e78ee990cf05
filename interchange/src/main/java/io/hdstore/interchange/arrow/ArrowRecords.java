package io.hdstore.interchange.arrow;

import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceColumn;
import io.hdstore.application.load.SourceRows;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** Reads Arrow batches as records to load, in pieces of bounded size. */
public final class ArrowRecords {
  private static final int MAX_ROWS = 32_768;
  private static final int MAX_CELLS = 1 << 20;
  private static final long MAX_BYTES = 16 << 20;

  private final ArrowReader reader;
  private int batchSize;
  private int pieceSize;
  private int position;
  private long count;
  private boolean begun;

  /** The reader stays the caller's to close. */
  public ArrowRecords(ArrowReader reader) {
    this.reader = reader;
  }

  /** How many rows of this many columns make a piece. */
  public static int rowsPerPiece(int columns) {
    return Math.min(MAX_ROWS, MAX_CELLS / Math.max(1, columns));
  }

  /** The next records, or null at the end. Input with no rows gives its columns once. */
  public @Nullable SourceRows next() throws IOException {
    VectorSchemaRoot root = reader.getVectorSchemaRoot();
    List<FieldVector> vectors = root.getFieldVectors();
    if (vectors.size() > Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(null);
    }
    while (position == batchSize && reader.loadNextBatch()) {
      position = 0;
      batchSize = root.getRowCount();
      long bytes =
          vectors.stream()
              .flatMap(vector -> vector.getFieldBuffers().stream())
              .mapToLong(ArrowBuf::readableBytes)
              .sum();
      long fitting = batchSize * MAX_BYTES / Math.max(1, bytes);
      pieceSize = Math.clamp(fitting, 1, rowsPerPiece(vectors.size()));
    }
    int size = Math.min(batchSize - position, pieceSize);
    if (size == 0 && begun) {
      return null;
    }
    List<SourceColumn> columns =
        vectors.stream().map(vector -> ArrowColumns.read(vector, reader, position, size)).toList();
    long firstRow = count + 1;
    begun = true;
    position += size;
    count += size;
    return new SourceRows(size, columns, row -> "row " + (firstRow + row), null);
  }

  /** The rows read so far. */
  public long count() {
    return count;
  }
}
