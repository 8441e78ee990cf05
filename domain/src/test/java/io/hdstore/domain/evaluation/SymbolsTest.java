package io.hdstore.domain.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SymbolsTest {
  @Test
  void threadsThatMeetTheSameStringsGiveEachOneSymbolOfItsOwn() {
    // Strings of every length up to five words, which differ in one place.
    List<Value> strings =
        IntStream.range(0, 20_000)
            .<Value>mapToObj(i -> Value.of("x".repeat(i % 17) + i / 17 + "y".repeat(i % 19)))
            .toList();
    Column.Bytes entries = (Column.Bytes) Columns.of(Kind.BYTES, strings);
    Symbols symbols = new Symbols(List.of((Value.Bytes) strings.get(7)), false, 1 << 26);
    ConcurrentMap<Integer, Long> byCode = new ConcurrentHashMap<>();
    IntStream.range(0, 4)
        .mapToObj(
            seed ->
                CompletableFuture.runAsync(
                    () -> read(entries, symbols, new Random(seed), byCode),
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
    ColumnBuilder values = new ColumnBuilder(Kind.BYTES, byCode.size());
    byCode.values().forEach(symbol -> symbols.copyTo(values, Kind.BYTES, symbol));
    Column back = values.build();
    assertThat(
            IntStream.range(0, back.size()).mapToObj(row -> Columns.value(back, Kind.BYTES, row)))
        .isEqualTo(byCode.keySet().stream().map(strings::get).toList());
    assertThat(byCode).containsEntry(7, 0L);
  }

  @Test
  void aLazyTableKeepsTheGreatestNumberApartFromAnUnknownOne() {
    long[] numbers = {0xffff_ffffL, 0, 0x8000_0000L};
    LazyTable table =
        new LazyTable(
            3,
            (places, count, out) ->
                IntStream.range(0, count).forEach(i -> out[i] = numbers[places[i]]));
    for (long[] page : new long[][] {{0, 0}, {1, 0, 1}, {0}, {2, 0, 1}, {2, 1, 0}}) {
      long[] expected = Arrays.stream(page).map(place -> numbers[(int) place]).toArray();
      table.apply(page, page.length);
      assertThat(page).isEqualTo(expected);
    }
  }

  private static void read(
      Column.Bytes entries, Symbols symbols, Random random, ConcurrentMap<Integer, Long> byCode) {
    LazyTable table =
        new LazyTable(
            entries.size(), (codes, count, out) -> symbols.ofEntries(entries, codes, count, out));
    for (int page = 0; page < 200; page++) {
      long[] codes = random.longs(1 + random.nextInt(Page.ROWS), 0, entries.size()).toArray();
      long[] found = codes.clone();
      table.apply(found, found.length);
      for (int i = 0; i < codes.length; i++) {
        long symbol = found[i];
        assertThat(byCode.computeIfAbsent((int) codes[i], _ -> symbol)).isEqualTo(symbol);
      }
    }
  }
}
