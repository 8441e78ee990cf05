package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.columns.PieceReader;
import io.hdstore.adapters.fhdwp.columns.RecordHash;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.application.load.Literals;
import io.hdstore.application.load.SourceRows;
import io.hdstore.application.write.InvalidRecord;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.record.RecordCodec;
import io.hdstore.domain.record.RecordFault;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Feeds chunks to one write. If that is a remote one, they pass on as they came. */
public final class ChunkFeed {
  /** Rows that are being appended, and the chunk that holds just them. */
  record Origin(Rows rows, @Nullable BatchId batch, Chunk chunk) {}

  /** Lets a remote write behind other writes send the chunk instead of encoding the rows again. */
  static final ScopedValue<Origin> ORIGIN = ScopedValue.newInstance();

  private static final int RECORD_BYTES_AT_ONCE = 512 << 10;

  private final Write write;
  private final WriteRequest request;
  private final RecordHash hash = new RecordHash();
  private long records;

  public ChunkFeed(Write write, WriteRequest request) {
    this.write = write;
    this.request = request;
  }

  public void append(Chunk chunk) {
    if (write instanceof RemoteWrite remote && !request.verifyHash()) {
      remote.send(chunk);
      return;
    }
    PayloadReader in = chunk.frame.reader();
    BatchId batch = Chunk.readBatch(in);
    switch (chunk.frame.type()) {
      case COLUMNS -> {
        Rows rows = PieceReader.read(in);
        ScopedValue.where(ORIGIN, new Origin(rows, batch, chunk)).run(() -> append(batch, rows));
      }
      case RECORDS -> appendRecords(batch, in);
      case ARROW -> ArrowPayload.read(in, source -> append(batch, convert(source)));
      default -> throw chunk.frame.unexpected();
    }
  }

  /** Fails if the write asked for a hash, and its records so far have another. */
  void verify(long expected) {
    if (request.verifyHash()) {
      hash.verify(expected, "the write");
    }
  }

  private Rows convert(SourceRows source) {
    IntFunction<String> places = row -> "record " + (records + row + 1);
    return Literals.read(
        request.dataset(), new SourceRows(source.size(), source.columns(), places, null));
  }

  private void appendRecords(@Nullable BatchId batch, PayloadReader in) {
    RecordCodec codec = RecordCodec.of(request.dataset());
    int most = Math.max(1, RECORD_BYTES_AT_ONCE / codec.length());
    for (int left = codec.count(in.remaining()); left > 0; left -= most) {
      int length = Math.min(left, most) * codec.length();
      int start = in.claim(length);
      try {
        append(batch, codec.decode(in.array(), start, start + length));
      } catch (RecordFault fault) {
        throw new InvalidRecord(records + fault.row(), fault.field(), fault.getMessage());
      }
    }
  }

  private void append(@Nullable BatchId batch, Rows rows) {
    if (request.verifyHash()) {
      hash.add(rows);
    }
    records += rows.size();
    if (batch == null) {
      write.append(rows);
    } else {
      write.append(batch, rows);
    }
  }
}
