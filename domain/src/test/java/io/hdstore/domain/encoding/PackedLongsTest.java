package io.hdstore.domain.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackedLongsTest {
  private final Page scratch = new Page();

  @Test
  void givesBackEveryValueAtEveryWidth() {
    Random random = new Random(1);
    for (int bits = 0; bits <= 64; bits++) {
      for (int size : new int[] {0, 1, 7, 63, 1024, 2500}) {
        long[] values = values(random, size, bits);
        assertThat(packed(values).toArray(scratch)).as("%d bits", bits).isEqualTo(values);
      }
    }
  }

  @Test
  void selectsAndReadsTheSameRowsAsALoop() {
    Random random = new Random(2);
    for (int round = 0; round < 8000; round++) {
      long[] values =
          values(random, 1 + random.nextInt(Page.ROWS), round % (round % 2 == 0 ? 65 : 25));
      long[] ends =
          random
              .ints(random.nextBoolean() ? 2 : 2 + 2L * random.nextInt(3), 0, values.length)
              .mapToLong(i -> values[i])
              .sorted()
              .toArray();
      ends[0] = random.nextInt(4) == 0 ? Long.MIN_VALUE + 1 : ends[0];
      ends[ends.length - 1] = random.nextInt(4) == 0 ? Long.MAX_VALUE : ends[ends.length - 1];
      CodeSet.Builder set = new CodeSet.Builder();
      for (int i = 0; i < ends.length; i += 2) {
        set.add(ends[i], ends[i + 1]);
      }
      int oneIn = random.nextBoolean() ? 1 : 1 + random.nextInt(1 << random.nextInt(7));
      int[] offered =
          IntStream.range(0, values.length).filter(_ -> random.nextInt(oneIn) == 0).toArray();
      int[] expected =
          Arrays.stream(offered)
              .filter(
                  row ->
                      IntStream.range(0, ends.length / 2)
                          .anyMatch(
                              i -> ends[2 * i] <= values[row] && values[row] <= ends[2 * i + 1]))
              .toArray();

      PackedLongs packed = packed(values);
      int[] positions = Arrays.copyOf(offered, Page.POSITIONS);
      int count = packed.select(0, set.build(), positions, offered.length, scratch);
      long[] read = new long[offered.length];
      packed.read(0, offered, offered.length, read, 0, scratch);

      assertThat(Arrays.copyOf(positions, count)).isEqualTo(expected);
      assertThat(read).isEqualTo(Arrays.stream(offered).mapToLong(row -> values[row]).toArray());
    }
  }

  @Test
  void aLongListOfCodesHoldsThoseAndNotTheirNeighbours() {
    Random random = new Random(4);
    for (int bits = 8; bits <= Long.SIZE; bits++) {
      TreeSet<Long> listed = new TreeSet<>();
      while (listed.size() < 100) {
        long code = random.nextLong() >> (Long.SIZE - bits);
        listed.addAll(List.of(code, code + random.nextInt(3)));
      }
      CodeSet.Builder set = new CodeSet.Builder();
      listed.forEach(code -> set.add(code, code));
      long[] codes =
          listed.stream().flatMapToLong(code -> LongStream.of(code - 1, code, code + 1)).toArray();
      long[] found = new long[codes.length];

      set.build().test(codes, found, codes.length);

      assertThat(found)
          .isEqualTo(Arrays.stream(codes).map(code -> listed.contains(code) ? 1 : 0).toArray());
    }
  }

  @Test
  void aFewLargeValuesDoNotWidenThePage() {
    long[] values = new Random(3).longs(Page.ROWS, 0, 16).toArray();
    values[5] = 1L << 40;
    assertThat(PagePacker.pack(values, values.length).length).isLessThan(Page.ROWS * 5 / 8);
  }

  private static PackedLongs packed(long[] values) {
    return new PackedLongs(MemorySegment.ofArray(PagePacker.pack(values, values.length)));
  }

  /** Half of the time, most values are far narrower than the widest, which makes patches. */
  private static long[] values(Random random, int size, int bits) {
    long base = bits < 62 ? random.nextLong() >> 2 : 0;
    int usual = random.nextBoolean() ? bits : random.nextInt(bits + 1);
    int oneIn = random.nextBoolean() ? 40 : 6;
    return LongStream.range(0, size)
        .map(
            _ ->
                base
                    + (random.nextLong()
                        & BitPacking.mask(random.nextInt(oneIn) == 0 ? bits : usual)))
        .toArray();
  }
}
