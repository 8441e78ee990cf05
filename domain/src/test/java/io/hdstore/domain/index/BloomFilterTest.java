package io.hdstore.domain.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BloomFilterTest {
  @Test
  void hasTheBytesOfDfTracersFilter() {
    byte[] bytes = write(Columns.of(Kind.BYTES, List.of(Value.of("read"))), Kind.BYTES);
    assertThat(HexFormat.of().formatHex(bytes))
        .isEqualTo(
            "b100000001000000000100000000200000000040000000100100000000000004000002000008000000200000");
  }

  @Test
  void holdsEveryMemberAndFewOthers() {
    int count = 20_000;
    BloomFilter filter =
        read(
            write(
                Column.Longs.of(LongStream.range(0, count).map(i -> 3 * i).toArray()), Kind.WHOLE));
    assertThat(
            LongStream.range(0, count)
                .allMatch(i -> filter.mayContain(BloomFilter.Key.of(Value.of(3 * i)))))
        .isTrue();
    assertThat(
            LongStream.range(0, count)
                .filter(i -> filter.mayContain(BloomFilter.Key.of(Value.of(3 * i + 1))))
                .count())
        .isLessThan(count * 15L / 1000);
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

  private static byte[] write(Column values, Kind kind) {
    ByteSink sink = new ByteSink(16);
    BloomFilter.write(values, kind, 0.01, sink);
    return sink.toBytes();
  }

  private static BloomFilter read(byte[] bytes) {
    return BloomFilter.read(new ByteSource(MemorySegment.ofArray(bytes)));
  }
}
