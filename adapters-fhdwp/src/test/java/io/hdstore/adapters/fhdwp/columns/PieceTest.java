package io.hdstore.adapters.fhdwp.columns;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.frame.FrameType;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PieceTest {
  private static final List<Kind> KINDS = List.of(Kind.values());

  @Test
  void randomRowsComeBackWithTheSameHash() {
    Random random = new Random(7);
    for (int round = 0; round < 200; round++) {
      Rows rows = randomRows(random, 1 + random.nextInt(40));
      RecordHash whole = new RecordHash();
      whole.add(rows);
      RecordHash inPieces = new RecordHash();
      for (int from = 0, to; from < rows.size(); from = to) {
        to = from + 1 + random.nextInt(rows.size() - from);
        Rows back = PieceReader.read(frame(new Piece(rows, from, to)).reader());
        assertThat(values(back)).isEqualTo(values(rows.slice(from, to)));
        inPieces.add(back);
      }
      assertThat(inPieces.value()).isEqualTo(whole.value());
    }
  }

  @Test
  void theHashSeesOrderAndNullsButNotTheForm() {
    long narrow = hash(Column.Longs.of(1, -2));
    assertThat(
            hash(new Column.Wides(2, new long[] {0, -1}, new long[] {0xffff_0000_0001L, -2}, null)))
        .isEqualTo(narrow);
    assertThat(
            List.of(
                narrow,
                hash(Column.Longs.of(-2, 1)),
                hash(Column.Longs.of(1, -2, 0)),
                hash(new Column.Wides(2, new long[] {0, 0}, new long[] {1, -2}, null)),
                hash(new Column.Longs(2, new long[] {1, -2}, new boolean[] {false, true}))))
        .doesNotHaveDuplicates();
  }

  @Test
  void valuesThatAreCloseTakeFewBytes() {
    long[] times = LongStream.range(0, 1000).map(i -> 1_800_000_000L + i / 100).toArray();
    assertThat(frame(Piece.at(Rows.of(Column.Longs.of(times)), 0)).cost()).isLessThan(1050);
  }

  @Test
  void rowsThatShareLargeValuesAreCutToFitFrames() {
    int[] ends = new int[100];
    Arrays.fill(ends, 1 << 20);
    Rows rows = Rows.of(new Column.Bytes(100, new byte[1 << 20], new int[100], ends, null));
    assertThat(Piece.at(rows, 10).to()).isEqualTo(11);
    assertThat(Piece.at(new Rows(5_000_000, List.of()), 0).to()).isEqualTo(Piece.MAX_ROWS);
  }

  @Test
  void aDamagedPayloadIsReadOrRefusedAndNothingElse() {
    Random random = new Random(8);
    int refused = 0;
    for (int round = 0; round < 3000; round++) {
      ByteBuffer payload = frame(Piece.at(randomRows(random, 5), 0)).payload();
      payload.put(random.nextInt(payload.limit()), (byte) random.nextInt());
      payload.limit(random.nextInt(8) == 0 ? random.nextInt(payload.limit()) : payload.limit());
      try {
        values(PieceReader.read(new Frame(FrameType.COLUMNS, 1, payload).reader()));
      } catch (HdException refusal) {
        assertThat(refusal).hasMessageStartingWith("Cannot read an FHDWP frame: a COLUMNS frame ");
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(500);
  }

  private static long hash(Column column) {
    RecordHash hash = new RecordHash();
    hash.add(Rows.of(column));
    return hash.value();
  }

  private static Frame frame(Piece piece) {
    return piece.writeTo(piece.newPayload()).frame(FrameType.COLUMNS, 1);
  }

  private static List<Value> values(Rows rows) {
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < rows.columns().size(); i++) {
      for (int row = 0; row < rows.size(); row++) {
        values.add(Columns.value(rows.column(i), KINDS.get(i % KINDS.size()), row));
      }
    }
    return values;
  }

  private static Rows randomRows(Random random, int size) {
    List<Column> columns = new ArrayList<>();
    for (Kind kind : KINDS) {
      long base = random.nextLong();
      int shift = random.nextInt(64);
      boolean wide = random.nextBoolean();
      boolean nullable = random.nextBoolean();
      ColumnBuilder column = new ColumnBuilder(kind, size + 3);
      for (int row = 0; row < size; row++) {
        long number = base + (random.nextLong() >> shift);
        column.add(
            nullable && random.nextInt(3) == 0
                ? null
                : switch (kind) {
                  case WHOLE -> wide ? new Value.Whole(number >> 40, number) : Value.of(number);
                  case ADDRESS ->
                      wide ? new Value.Address(base, number) : Value.Address.ipv4(number >>> 32);
                  case REAL -> Value.of(Double.longBitsToDouble(number));
                  case BYTES -> Value.of("é".repeat((int) (number & 3)));
                });
      }
      columns.add(column.build());
    }
    return new Rows(size, columns);
  }
}
