package io.hdstore.domain.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);

  @Test
  void eachTypeHasTheBytesThatTheSpecGives() {
    assertBytes(field(ValueType.BOOLEAN), Value.of(true), "01");
    assertBytes(field(ValueType.INT8), Value.of(-2), "fe");
    assertBytes(field(ValueType.UINT16), Value.of(0xfffe), "fffe");
    assertBytes(field(ValueType.INT32), Value.of(-258), "fffffefe");
    assertBytes(field(ValueType.UINT64), new Value.Whole(0, -2), "fffffffffffffffe");
    assertBytes(field(ValueType.INT128), Value.of(-2), "ff".repeat(15) + "fe");
    assertBytes(field(ValueType.FLOAT), Value.of(-1.5), "bfc00000");
    assertBytes(field(ValueType.DOUBLE), Value.of(1.5), "3ff8000000000000");
    assertBytes(field(ValueType.IPV4), Value.Address.ipv4(0xc0000201L), "c0000201");
    assertBytes(field(ValueType.IPV6), Value.Address.ipv4(1), "00".repeat(10) + "ffff00000001");
    assertBytes(
        field(ValueType.IPV6), new Value.Address(-1, 1), "ff".repeat(8) + "00".repeat(7) + "01");
    assertBytes(placed(ValueType.TIMESTAMP, 4), Value.of(0xf0000000L), "f0000000");
    assertBytes(placed(ValueType.STRING, 4), Value.of("né"), "6ec3a900");
    assertBytes(placed(ValueType.BYTES, 2), new Value.Bytes(new byte[] {1, 0}), "0100");
    assertBytes(field(ValueType.INT64).as(new Decimal(5, 2)), Value.of(-1), "ff".repeat(8));
    assertBytes(
        field(ValueType.BYTES).as(BigWhole.INT256),
        BigWhole.INT256.place(BigInteger.valueOf(-2)),
        "ff".repeat(31) + "fe");
    ArrayOf ports = new ArrayOf(field(ValueType.UINT16), 3);
    assertBytes(
        placed(ValueType.BYTES, 10).as(ports),
        ports.pack(Column.Longs.of(1, 0)),
        "00000004" + "00010000" + "0000");
    assertBytes(delta(), Value.of(6_998), "fffe");
  }

  @Test
  void randomBytesSurviveDecodingAndEncoding() {
    List<Field> fields = new ArrayList<>(List.of(TIME));
    for (ValueType type : ValueType.values()) {
      if (type.width() > 0 && type.kind() != Kind.REAL) {
        fields.add(new Field(fields.size(), type.label(), type, false));
      }
    }
    RecordCodec codec = RecordCodec.of(Schema.byTime("all", fields, TIME));
    byte[] bytes = new byte[3 + 500 * codec.length()];
    new Random(1).nextBytes(bytes);
    assertThat(codec.encode(codec.decode(bytes, 3, bytes.length)))
        .isEqualTo(Arrays.copyOfRange(bytes, 3, bytes.length));
  }

  @Test
  void nullsAreBitsAfterTheRecord() {
    List<Field> fields = new ArrayList<>(List.of(TIME));
    List<Column> columns = new ArrayList<>(List.of(Column.Longs.of(7)));
    for (int i = 1; i <= 9; i++) {
      fields.add(new Field(i, "n" + i, ValueType.UINT8, true));
      columns.add(i == 2 || i == 9 ? Columns.ofNulls(Kind.WHOLE, 1) : Column.Longs.of(i));
    }
    RecordCodec codec = RecordCodec.of(Schema.byTime("nulls", fields, TIME));
    byte[] record = codec.encode(new Rows(1, columns));
    assertThat(HexFormat.of().formatHex(record, 8, record.length))
        .isEqualTo("010003040506070800" + "0201");
    assertThat(codec.decode(record, 0, record.length).columns().stream().map(c -> c.isNull(0)))
        .containsExactlyElementsOf(columns.stream().map(c -> c.isNull(0)).toList());
  }

  @Test
  void aValueThatWouldChangeIsRefused() {
    assertRefused(field(ValueType.UINT8), Value.of(256));
    assertRefused(field(ValueType.UINT64), Value.of(-1));
    assertRefused(field(ValueType.INT16), Value.of(32_768));
    assertRefused(field(ValueType.IPV4), new Value.Address(1, 1));
    assertRefused(placed(ValueType.TIMESTAMP, 4), Value.of(-1));
    assertRefused(placed(ValueType.STRING, 2), Value.of("né"));
    assertRefused(placed(ValueType.STRING, 4), Value.of("a\0"));
    assertRefused(placed(ValueType.BYTES, 2), Value.of("a"));
    assertRefused(delta(), Value.of(1_000_000));
    assertRefused(field(ValueType.INT8), null);
  }

  @Test
  void bytesThatAreNoRecordsAreRefused() {
    RecordCodec codec =
        codec(placed(ValueType.BYTES, 6).as(new ArrayOf(field(ValueType.UINT8), 2)));
    assertThatThrownBy(() -> codec.decode(new byte[15], 0, 15))
        .hasMessageContaining("14 bytes each");
    byte[] tooLong = HexFormat.of().parseHex("00".repeat(8) + "000000030102");
    assertThatThrownBy(() -> codec.decode(tooLong, 0, 14)).isInstanceOf(RecordFault.class);
    assertThatThrownBy(() -> codec(field(ValueType.STRING))).hasMessageContaining("field value");
  }

  private static void assertBytes(Field field, Value value, String hex) {
    byte[] record = codec(field).encode(row(field, value));
    assertThat(HexFormat.of().formatHex(record)).isEqualTo("0000000000000007" + hex);
    Column decoded = codec(field).decode(record, 0, record.length).column(1);
    assertThat(Columns.value(decoded, field.kind(), 0)).isEqualTo(value);
  }

  private static void assertRefused(Field field, Value value) {
    assertThatThrownBy(() -> codec(field).encode(row(field, value)))
        .isInstanceOf(RecordFault.class)
        .hasMessageStartingWith("value (");
  }

  private static Rows row(Field field, Value value) {
    return Rows.of(Column.Longs.of(7), Columns.of(field.kind(), Collections.singletonList(value)));
  }

  private static RecordCodec codec(Field field) {
    return RecordCodec.of(Schema.byTime("one", List.of(TIME, field), TIME));
  }

  private static Field delta() {
    return field(ValueType.INT16)
        .as(new DeltaTime("time", DeltaTime.Unit.MILLISECONDS, ValueType.INT16));
  }

  private static Field field(ValueType type) {
    return new Field(1, "value", type, false);
  }

  private static Field placed(ValueType type, int width) {
    return new Field(1, "value", type, false, "", new Field.ByteRange(8, 8 + width));
  }
}
