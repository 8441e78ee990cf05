package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.columns.Piece;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some records as one frame carries them. It never changes, so it can be kept and sent again. */
public final class Chunk {
  private static final int NO_BATCH = 0;
  private static final int TEXT = 1;
  private static final int NUMBER = 2;
  private static final int WINDOW = 3;

  final Frame frame;

  Chunk(Frame frame) {
    this.frame = frame;
  }

  /** The rows in as many column frames as they need. Nothing of their arrays is kept. */
  public static List<Chunk> ofColumns(@Nullable BatchId batch, Rows rows) {
    List<Chunk> chunks = new ArrayList<>();
    for (int from = 0; from < rows.size(); ) {
      Piece piece = Piece.at(rows, from);
      PayloadWriter out = piece.writeTo(putBatch(batch, piece.newPayload()));
      chunks.add(new Chunk(out.frame(FrameType.COLUMNS, 0)));
      from = piece.to();
    }
    return chunks;
  }

  /** A copy of whole fixed-width records. */
  public static Chunk ofRecords(@Nullable BatchId batch, byte[] records, int from, int to) {
    return copyOf(FrameType.RECORDS, batch, records, from, to);
  }

  /** A copy of an Arrow IPC stream, with its schema. */
  public static Chunk ofArrow(@Nullable BatchId batch, byte[] stream) {
    return copyOf(FrameType.ARROW, batch, stream, 0, stream.length);
  }

  /** The memory that it holds. */
  public int footprint() {
    return frame.payload().capacity();
  }

  /** The bytes that are sent. */
  public int bytes() {
    return frame.payload().remaining();
  }

  static @Nullable BatchId readBatch(PayloadReader in) {
    int kind = in.getByte();
    return switch (kind) {
      case NO_BATCH -> null;
      case TEXT -> new BatchId.Text(new Value.Bytes(in.getSection()));
      case NUMBER -> new BatchId.Numbered(in.getLong());
      case WINDOW -> new BatchId.Window(in.getLong(), in.getLong());
      default -> throw in.malformed("has an unknown kind of batch ID, " + kind);
    };
  }

  private static Chunk copyOf(
      FrameType type, @Nullable BatchId batch, byte[] bytes, int from, int to) {
    PayloadWriter out = new PayloadWriter(5 + BatchId.LENGTH + to - from);
    return new Chunk(putBatch(batch, out).putBytes(bytes, from, to).frame(type, 0));
  }

  private static PayloadWriter putBatch(@Nullable BatchId batch, PayloadWriter out) {
    return switch (batch) {
      case null -> out.putByte(NO_BATCH);
      case BatchId.Text(Value.Bytes text) -> out.putByte(TEXT).putSection(text.bytes());
      case BatchId.Numbered(long number) -> out.putByte(NUMBER).putLong(number);
      case BatchId.Window(long start, long end) -> out.putByte(WINDOW).putLong(start).putLong(end);
    };
  }
}
