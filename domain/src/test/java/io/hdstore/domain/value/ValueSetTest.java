package io.hdstore.domain.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueSetTest {
  private final Random random = new Random(4);

  @Test
  void unionIntersectionAndComplementAgreeWithMembership() {
    for (int round = 0; round < 2000; round++) {
      List<Range> first = ranges();
      List<Range> second = ranges();
      ValueSet a = ValueSet.of(first);
      ValueSet b = ValueSet.of(second);
      for (int half = -2; half < 24; half++) {
        Value value = Value.of(half / 2.0);
        assertThat(a.contains(value)).isEqualTo(holds(first, value));
        assertThat(a.complement().contains(value)).isEqualTo(!holds(first, value));
        assertThat(a.union(b).contains(value))
            .isEqualTo(holds(first, value) || holds(second, value));
        assertThat(a.intersect(b).contains(value))
            .isEqualTo(holds(first, value) && holds(second, value));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.0.0.0",
        "255.255.255.255",
        "::",
        "::1",
        "1::",
        "fe80::1",
        "2001:db8:0:1:1:1:1:1",
        "2001:0:0:1::1",
        "2001:db8::1:0:0:1"
      })
  void anAddressIsShownAsItIsWritten(String text) {
    assertThat(Addresses.format(Addresses.parse(text).orElseThrow())).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1.2.3",
        "1.2.3.256",
        "1.2.3.4.5",
        "1..2.3",
        "localhost",
        "fe80::1%eth0",
        ":::"
      })
  void otherTextIsNoAddress(String text) {
    assertThat(Addresses.parse(text)).isEmpty();
  }

  private static boolean holds(List<Range> ranges, Value value) {
    return ranges.stream().anyMatch(range -> !range.startsAfter(value) && !range.endsBefore(value));
  }

  private List<Range> ranges() {
    return Stream.generate(
            () -> new Range(end(), random.nextBoolean(), end(), random.nextBoolean()))
        .limit(random.nextInt(4))
        .toList();
  }

  private Value end() {
    return random.nextInt(8) == 0 ? null : Value.of((double) random.nextInt(10));
  }
}
