package io.hdstore.sdk.query;

import io.hdstore.application.load.Literals;
import io.hdstore.application.load.Refusal;
import io.hdstore.application.load.SourceRows;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.arrow.ArrowRecords;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/** A table in hand, under the name that SQL knows it by. It is a copy, and needs no closing. */
public final class LocalTable {
  private final Schema schema;
  private final PreparedScan rows;

  /**
   * @param rows has a column for each of the schema's shown fields
   */
  LocalTable(Schema schema, PreparedScan rows) {
    this.schema = schema;
    this.rows = rows;
  }

  /** No records, with the dataset's name and columns: a count is zero and a sum is null. */
  public static LocalTable empty(Schema dataset) {
    return new LocalTable(dataset, new Held(List.of()));
  }

  public static LocalTable of(String name, VectorSchemaRoot table) {
    return ofIpc(name, ArrowTables.toIpc(table));
  }

  /** The table of an Arrow IPC stream. */
  public static LocalTable ofIpc(String name, byte[] stream) {
    try (BufferAllocator allocator = new RootAllocator();
        var reader = new ArrowStreamReader(new ByteArrayInputStream(stream), allocator)) {
      return of(name, reader);
    } catch (IOException unreadable) {
      throw unreadable(name, unreadable);
    }
  }

  /** All that the reader has left, which stays the caller's to close. */
  public static LocalTable of(String name, ArrowReader reader) {
    try {
      Schema schema =
          Schema.lookup(name, name, TableFields.of(reader.getVectorSchemaRoot(), reader));
      ArrowRecords records = new ArrowRecords(reader);
      List<Rows> pieces = new ArrayList<>();
      for (SourceRows next = records.next(); next != null; next = records.next()) {
        if (next.size() > 0) {
          pieces.add(Literals.read(schema, next));
        }
      }
      return new LocalTable(schema, new Held(pieces));
    } catch (Refusal refusal) {
      throw refusal.naming("the table " + name);
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      throw unreadable(name, unreadable);
    }
  }

  Schema schema() {
    return schema;
  }

  PreparedScan rows() {
    return rows;
  }

  private static HdException unreadable(String name, Exception cause) {
    return new HdException(
        ErrorCode.INVALID_RECORD,
        "Cannot read the table %s as an Arrow stream: %s".formatted(name, cause.getMessage()),
        cause);
  }

  private record Held(List<Rows> pieces) implements PreparedScan {
    @Override
    public long rowBound() {
      return pieces.stream().mapToLong(Rows::size).sum();
    }

    @Override
    public ScanStats stats() {
      return ScanStats.NONE;
    }

    @Override
    public RowStream open() {
      Deque<Rows> left = new ConcurrentLinkedDeque<>(pieces);
      return RowStream.of(left::poll, () -> {});
    }
  }
}
