package io.hdstore.adapters.fhdwp.writes;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.frame.Failures;
import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameAssembler;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.CheckedWrite;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.block.BlockDecoder;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.fuzz.Pieces;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A client's frames. The first byte chooses a schema, and the rest is {@link Pieces}, each a type
 * and a payload that get right checksums. After {@link #UNSEALED} it is the bytes on the wire. They
 * are refused with an {@link HdException}, or their records can be stored and read back.
 */
public final class FhdwpTarget implements io.hdstore.fuzz.Target {
  static final int UNSEALED = 255;
  static final List<FrameType> TYPES =
      List.of(
          FrameType.BEGIN,
          FrameType.COLUMNS,
          FrameType.RECORDS,
          FrameType.ARROW,
          FrameType.ERROR,
          FrameType.RECEIPT);

  /** A few bytes may stand for a frame's most values, so the allowance covers few frames. */
  private static final int MOST_FRAMES = 2;

  private static final int MOST_ROWS_TO_STORE = 2048;

  private final Beginnings beginnings = new Beginnings();

  @Override
  public List<byte[]> seeds() throws IOException {
    return WriteSeeds.all();
  }

  @Override
  public boolean accepts(byte[] input) {
    if (input.length == 0) {
      return false;
    }
    int choice = input[0] & 0xff;
    byte[] rest = Arrays.copyOfRange(input, 1, input.length);
    ByteBuf wire = choice == UNSEALED ? Unpooled.wrappedBuffer(rest) : sealed(rest);
    Schema schema = WriteSeeds.SCHEMAS.get(choice % WriteSeeds.SCHEMAS.size());
    ChunkFeed feed = feed(WriteRequest.of(schema, null).verifyingHash());
    FrameAssembler assembler = new FrameAssembler();
    try {
      Frame frame;
      for (int i = 0; i < MOST_FRAMES && (frame = assembler.next(wire)) != null; i++) {
        switch (frame.type()) {
          case BEGIN -> feed = feed(beginnings.read(frame, null).request());
          case ERROR -> assertThat(Failures.read(frame)).isNotNull();
          case RECEIPT -> Receipts.read(frame);
          default -> feed.append(new Chunk(frame));
        }
      }
      return true;
    } catch (HdException refusal) {
      assertThat(refusal.code().httpStatus()).as("%s blames the client", refusal).isLessThan(500);
      return false;
    }
  }

  @Override
  public int allowanceMib() {
    return 256;
  }

  private static ByteBuf sealed(byte[] pieces) {
    return Unpooled.wrappedBuffer(
        Pieces.split(pieces).stream()
            .filter(piece -> piece.length > 0)
            .map(
                piece ->
                    new Frame(
                        TYPES.get((piece[0] & 0xff) % TYPES.size()),
                        1,
                        ByteBuffer.wrap(piece, 1, piece.length - 1)))
            .flatMap(frame -> frame.bytes().stream())
            .toArray(ByteBuffer[]::new));
  }

  /** A storage node's write, over a store that only tries the records out. */
  private static ChunkFeed feed(WriteRequest request) {
    Object store =
        Proxy.newProxyInstance(
            Store.class.getClassLoader(),
            new Class<?>[] {Store.class},
            (_, _, _) -> new Trial(request.dataset()));
    return new ChunkFeed(new CheckedWrite((Store) store, request.dataset(), request.id()), request);
  }

  private record Trial(Schema schema) implements Draft {
    @Override
    public void append(Rows rows) {
      if (rows.size() == 0 || rows.size() > MOST_ROWS_TO_STORE) {
        return;
      }
      try {
        List<Rows> stored =
            BlockEncoder.plan(schema, List.of(rows)).stream()
                .map(plan -> BlockDecoder.rows(schema, plan.encode()))
                .toList();
        assertThat(records(stored)).isEqualTo(records(List.of(rows)));
      } catch (HdException failure) {
        throw new AssertionError("Records passed the check, and cannot be stored", failure);
      }
    }

    /** How often each record occurs, since a block has an order of its own. */
    private Map<List<Value>, Integer> records(List<Rows> pieces) {
      Map<List<Value>, Integer> counts = new HashMap<>();
      for (Rows rows : pieces) {
        for (int row = 0; row < rows.size(); row++) {
          List<Value> record = new ArrayList<>();
          for (Field field : schema.fields()) {
            record.add(Columns.value(rows.column(record.size()), field.kind(), row));
          }
          counts.merge(record, 1, Integer::sum);
        }
      }
      return counts;
    }

    @Override
    public Write.Receipt commit() {
      throw new UnsupportedOperationException();
    }

    @Override
    public void close() {}
  }
}
