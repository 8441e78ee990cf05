package io.hdstore.interchange.arrow;

import static io.hdstore.interchange.text.ListedResult.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.text.ListedResult;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what we write with Arrow's own reader. */
class ArrowResultsTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private String arrowType;

  private List<String> roundTrip(Result result) throws IOException {
    out.reset();
    ArrowResults.write(result, ZoneOffset.UTC, out);
    return read();
  }

  private List<String> roundTrip(Name type, Column column) throws IOException {
    return roundTrip(ListedResult.of(SqlType.of(type), column));
  }

  private List<String> read() throws IOException {
    List<String> values = new ArrayList<>();
    try (RootAllocator allocator = new RootAllocator();
        ArrowStreamReader reader =
            new ArrowStreamReader(new ByteArrayInputStream(out.toByteArray()), allocator)) {
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      FieldVector vector = root.getVector(0);
      arrowType = vector.getField().getType().toString();
      assertThat(root.getSchema().getCustomMetadata()).containsKey("notices");
      while (reader.loadNextBatch()) {
        ValueVectorUtility.validate(root);
        for (int row = 0; row < root.getRowCount(); row++) {
          Object value = vector.getObject(row);
          values.add(
              value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value));
        }
      }
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN     | 1           | true                       | Bool
          SMALLINT    | -3          | -3                         | Int(16, true)
          INTEGER     | -70000      | -70000                     | Int(32, true)
          BIGINT      | 5000000000  | 5000000000                 | Int(64, true)
          HUGEINT     | -7          | -7                         | Decimal(38, 0, 128)
          ADDRESS     | 4294967040  | 255.255.255.0              | Utf8
          DATE        | -1          | -1                         | Date(DAY)
          TIME        | 1000        | 1000                       | Time(MICROSECOND, 64)
          TIMESTAMP   | 1           | 1970-01-01T00:00:00.000001 | Timestamp(MICROSECOND, null)
          TIMESTAMPTZ | 1           | 1                          | Timestamp(MICROSECOND, UTC)
          """)
  void longsKeepTheirValuesAndNulls(Name type, long value, String expected, String expectedType)
      throws IOException {
    long[] values = new long[100];
    boolean[] nulls = new boolean[100];
    Arrays.fill(values, value);
    nulls[9] = true;
    nulls[50] = true;
    List<String> rows = new ArrayList<>(Collections.nCopies(11, expected));
    rows.set(9, "null");
    assertThat(roundTrip(type, new Column.Longs(11, values, nulls))).isEqualTo(rows);
    assertThat(arrowType).isEqualTo(expectedType);
  }

  @Test
  void otherColumnsKeepTheirValues() throws IOException {
    Column reals = new Column.Doubles(2, new double[] {0.5, Double.NaN}, null);
    assertThat(roundTrip(Name.REAL, reals)).containsExactly("0.5", "NaN");
    assertThat(roundTrip(Name.DOUBLE, reals)).containsExactly("0.5", "NaN");
    assertThat(roundTrip(Name.TEXT, texts("é", null, ""))).containsExactly("é", "null", "");
    assertThat(roundTrip(Name.TEXT, texts(""))).containsExactly("");
    assertThat(roundTrip(Name.BYTES, texts("A"))).containsExactly("[65]");
    Column wide = new Column.Wides(1, new long[] {2L << 32 | 3}, new long[] {4_000_000}, null);
    assertThat(roundTrip(Name.INTERVAL, wide)).containsExactly("P2M3D PT4S");
    assertThat(roundTrip(Name.ADDRESS, wide)).containsExactly("0:2:0:3::3d:900");
    assertThat(roundTrip(ListedResult.of(SqlType.decimal(9, 2), Column.Longs.of(-105))))
        .containsExactly("-1.05");
    Column lists = new Column.Lists(2, new int[] {1, 3, 3}, Column.Longs.of(7, 8, 9), null);
    assertThat(roundTrip(ListedResult.of(SqlType.listOf(SqlType.of(Name.INTEGER)), lists)))
        .containsExactly("[8,9]", "[]");
  }

  @Test
  void aStreamThatIsAlsoAChannelGetsTheSameBytes() throws IOException {
    Column addresses = Column.Longs.of(new Random(1).longs(100_000, 0, 1L << 32).toArray());
    List<String> read = roundTrip(Name.ADDRESS, addresses);
    ChannelStream channel = new ChannelStream();

    ArrowResults.write(
        ListedResult.of(SqlType.of(Name.ADDRESS), addresses), ZoneOffset.UTC, channel);

    assertThat(channel.toByteArray()).isEqualTo(out.toByteArray());
    assertThat(channel.takenAsChannel).isGreaterThan(out.size() / 2);
    for (int row = 0; row < addresses.size(); row++) {
      int number = (int) ((Column.Longs) addresses).values()[row];
      InetAddress expected =
          InetAddress.getByAddress(ByteBuffer.allocate(4).putInt(number).array());
      assertThat(read.get(row)).isEqualTo(expected.getHostAddress());
    }
  }

  @Test
  void aResultWithoutRowsStillHasItsSchema() throws IOException {
    assertThat(roundTrip(ListedResult.of(List.of(new ResultColumn("v", SqlType.of(Name.TEXT))))))
        .isEmpty();
    assertThat(arrowType).isEqualTo("Utf8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-"})
  void aHugeNumberIsExactOrRefused(String sign) throws IOException {
    String most = sign + "9".repeat(38);
    assertThat(roundTrip(Name.HUGEINT, whole(most))).containsExactly(most);
    assertThatThrownBy(() -> roundTrip(Name.HUGEINT, whole(sign + "1" + "0".repeat(38))))
        .hasMessageContaining("more than 38 digits");
  }

  @Test
  void aLateFailureLeavesAStreamThatReadersRefuse() {
    assertThatThrownBy(() -> roundTrip(ListedResult.failingAfter(50_000)))
        .isInstanceOf(HdException.class);
    assertThatThrownBy(this::read).isInstanceOf(IOException.class);
  }

  private static final class ChannelStream extends ByteArrayOutputStream
      implements WritableByteChannel {
    int takenAsChannel;

    @Override
    public int write(ByteBuffer source) {
      byte[] some = new byte[Math.min(source.remaining(), 1000)];
      source.get(some);
      writeBytes(some);
      takenAsChannel += some.length;
      return some.length;
    }

    @Override
    public boolean isOpen() {
      return true;
    }
  }

  private static Column whole(String number) {
    return Columns.of(Kind.WHOLE, List.of(Value.Whole.of(new BigInteger(number))));
  }
}
