package io.hdstore.domain.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BloomFilterTest {
  @Test
  void hasTheHashesOfDfTracersFilter() {
    long raw =
        BloomFilter.rawHashes(Columns.of(Kind.BYTES, List.of(Value.of("read"))), Kind.BYTES)[0];
    long second = 0x1791873a8483e894L;

    assertThat(raw).isEqualTo(0x4ce6531fbfddd605L);
    assertThat(BloomFilter.Key.ofRaw(raw))
        .isEqualTo(new BloomFilter.Key(0x1c6e649c476dbb91L, (int) (second ^ (second >>> 32))));
  }

  @Test
  void hasTheBytesOfDfTracersFilter() {
    byte[] bytes = write(Columns.of(Kind.BYTES, List.of(Value.of("read"))), Kind.BYTES);
    assertThat(HexFormat.of().formatHex(bytes))
        .isEqualTo(
            "b100000001000000000100000000200000000040000000100100000000000004000002000008000000200000");
  }

  @ParameterizedTest
  @ValueSource(doubles = {IndexSettings.MIN_RATE, 0.003, 0.01, 0.03, IndexSettings.MAX_RATE})
  void holdsEveryMemberAndOthersAtTheRateThatWasSet(double rate) {
    assertRate(rate, Kind.WHOLE, Value::of);
    assertRate(rate, Kind.ADDRESS, number -> Value.Address.ipv4(0x0a000000L + number));
    assertRate(rate, Kind.BYTES, number -> Value.of("/data/" + number));
  }

  @Test
  void findsAnIpv4AddressInABlockOfBothFamilies() {
    Value ipv4 = Value.Address.ipv4(0xc0a80001L);
    Value ipv6 = Addresses.parse("fe80::1").orElseThrow();
    BloomFilter filter = read(write(Columns.of(Kind.ADDRESS, List.of(ipv4, ipv6)), Kind.ADDRESS));
    ValueSet both = ValueSet.ofValues(List.of(ipv4, ipv6));
    assertThat(filter.narrow(new Lookup(both))).isEqualTo(both);
  }

  @Test
  void refusesABodyShorterThanItsHeaderSays() {
    byte[] bytes = write(Column.Longs.of(1, 2, 3), Kind.WHOLE);
    assertThatThrownBy(() -> read(Arrays.copyOf(bytes, bytes.length - 4)))
        .isInstanceOf(HdException.class)
        .hasMessageContaining("256 bits");
  }

  private static void assertRate(double rate, Kind kind, LongFunction<Value> values) {
    List<Value> members = LongStream.range(0, 10_000).mapToObj(i -> values.apply(300 * i)).toList();
    Column column = Columns.of(kind, members);
    IndexSettings settings = IndexSettings.DEFAULT.withFalsePositiveRate(rate);
    BloomBuilder ofGroup = new BloomBuilder(kind, 2 * members.size());
    ofGroup.add(column);
    ofGroup.add(column);
    int probes = (int) Math.max(20_000, 200 / rate);
    List<BloomFilter.Key> absent =
        LongStream.range(0, probes)
            .mapToObj(i -> BloomFilter.Key.of(values.apply(2 * i + 1)))
            .toList();
    for (byte[] bytes :
        List.of(
            ColumnIndex.write(CodedColumn.of(column, kind), kind, settings), ofGroup.build(rate))) {
      var filter = (BloomFilter) ColumnIndex.read(MemorySegment.ofArray(bytes), kind);
      assertThat(members).allMatch(member -> filter.mayContain(BloomFilter.Key.of(member)));
      assertThat(absent.stream().filter(filter::mayContain).count() / (double) probes)
          .as("%s", kind)
          .isBetween(rate / 1.5, rate * 1.5);
    }
  }

  private static byte[] write(Column values, Kind kind) {
    ByteSink sink = new ByteSink(16);
    BloomFilter.write(values, kind, 0.01, sink);
    return sink.toBytes();
  }

  private static BloomFilter read(byte[] bytes) {
    return BloomFilter.read(new ByteSource(MemorySegment.ofArray(bytes)));
  }
}
