package io.hdstore.application.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnCheckTest {
  private static final Field TIME = new Field(0, "t", ValueType.TIMESTAMP, false);

  @ParameterizedTest
  @CsvSource({
    "BOOLEAN, 0, 1",
    "INT8, -128, 127",
    "INT16, -32768, 32767",
    "INT32, -2147483648, 2147483647",
    "UINT8, 0, 255",
    "UINT16, 0, 65535",
    "UINT32, 0, 4294967295",
    "IPV4, 0, 4294967295",
    "IPV6, 0, 4294967295",
    "DATETIME, -62135596800000000, 253402300799999999"
  })
  void aNumberFitsFromItsTypesLeastToItsGreatest(ValueType type, long min, long max) {
    assertThat(check(type, Column.Longs.of(min, max, 0, 1))).isNull();
    for (long outside : new long[] {min - 1, max + 1, Long.MIN_VALUE, Long.MAX_VALUE}) {
      assertThat(check(type, Column.Longs.of(min, max, outside)))
          .isEqualTo(
              new ColumnCheck.Fault(
                  2, "\"" + outside + "\" does not fit x (" + type.label() + ")"));
    }
  }

  @Test
  void sixtyFourBitTypesTakeBothForms() {
    assertThat(check(ValueType.INT64, Column.Longs.of(Long.MIN_VALUE, Long.MAX_VALUE))).isNull();
    assertThat(check(ValueType.UINT64, Column.Longs.of(Long.MAX_VALUE, -1)).row()).isOne();
    Column wides = new Column.Wides(3, new long[] {0, 0, 1}, new long[] {5, -1, 0}, null);
    assertThat(check(ValueType.UINT64, wides).row()).isEqualTo(2);
    assertThat(check(ValueType.INT64, wides).row()).isOne();
  }

  @Test
  void anIpv6AddressDoesNotFitAnIpv4Field() {
    Column addresses =
        Columns.of(Kind.ADDRESS, List.of(Value.Address.ipv4(1), new Value.Address(0, 1)));
    assertThat(check(ValueType.IPV6, addresses)).isNull();
    assertThat(check(ValueType.IPV4, addresses).reason()).startsWith("\"::1\" does not fit");
  }

  @Test
  void valuesInNullRowsAndPastTheEndMeanNothing() {
    Column column =
        new Column.Longs(2, new long[] {1, 999, 999}, new boolean[] {false, true, true});
    assertThat(check(new Field(1, "x", ValueType.UINT8, true), column)).isNull();
    assertThat(check(ValueType.UINT8, column))
        .isEqualTo(new ColumnCheck.Fault(1, "x (uint8) has no value, and is not nullable"));
  }

  @Test
  void aFloatFieldTakesOnlyWhatAFloatHolds() {
    double[] values = {0.1f, Double.NaN, Double.NEGATIVE_INFINITY, 1e300};
    assertThat(check(ValueType.FLOAT, new Column.Doubles(4, values, null)).row()).isEqualTo(3);
    assertThat(check(ValueType.DOUBLE, new Column.Doubles(4, values, null))).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ff", "c3", "c080", "eda080", "f4908080", "80"})
  void aStringMustBeUtf8AndBytesNeedNot(String hex) {
    String longText = "é€😀".repeat(200);
    byte[] bad =
        HexFormat.of().parseHex(HexFormat.of().formatHex(Value.of(longText).bytes()) + hex);
    Column column = Columns.of(Kind.BYTES, List.of(Value.of(longText), new Value.Bytes(bad)));
    assertThat(check(ValueType.STRING, column).row()).isOne();
    assertThat(check(ValueType.BYTES, column)).isNull();
  }

  @Test
  void aValueIsLimitedInSizeAndByItsByteRange() {
    assertThat(check(ValueType.BYTES, sized(Write.MAX_VALUE_BYTES)).row()).isOne();
    Field fixed = new Field(1, "x", ValueType.STRING, false, "", new Field.ByteRange(8, 12));
    assertThat(check(fixed, sized(4)).reason())
        .isEqualTo("a value of 5 bytes does not fit x (string), which holds at most 4");
  }

  @Test
  void aColumnOfAnotherFormIsRefused() {
    assertThat(check(ValueType.STRING, Column.Longs.of(1)).reason())
        .isEqualTo("a column of longs does not fit x (string)");
  }

  private static Column sized(int limit) {
    return new Column.Bytes(2, new byte[limit + 1], new int[2], new int[] {limit, limit + 1}, null);
  }

  private static ColumnCheck.Fault check(ValueType type, Column column) {
    return check(new Field(1, "x", type, false), column);
  }

  private static ColumnCheck.Fault check(Field field, Column column) {
    return ColumnCheck.firstFault(Schema.byTime("d", List.of(TIME, field), TIME), field, column);
  }
}
