package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Hashes;
import io.hdstore.domain.column.ValueTable;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;

/** The {@link Symbols} of strings. One that is known is found with no lock. */
final class StringSymbols {
  /** The strings that the scan's expressions name, which take the first numbers. */
  private final ValueTable constants = new ValueTable();

  private final ValueTable[] tables = new ValueTable[Shards.COUNT];
  private final Shards shards;

  private final AtomicReferenceArray<ValueTable> snapshots =
      new AtomicReferenceArray<>(Shards.COUNT);

  StringSymbols(Collection<Value.Bytes> named, Shards shards) {
    this.shards = shards;
    named.forEach(text -> constants.numberOf(text.bytes(), 0, text.bytes().length));
    for (int shard = 0; shard < Shards.COUNT; shard++) {
      tables[shard] = new ValueTable();
      snapshots.set(shard, tables[shard].snapshot());
    }
  }

  long bytes() {
    return IntStream.range(0, Shards.COUNT).mapToLong(shard -> snapshots.get(shard).bytes()).sum();
  }

  /** Gives the hashes of some entries of a dictionary. */
  static void hash(Column.Bytes entries, int[] codes, int count, long[] out) {
    byte[] data = entries.data();
    int[] starts = entries.starts();
    int[] ends = entries.ends();
    int touched = 0;
    for (int i = 0; data.length > 0 && i < count; i++) {
      touched |= data[Math.min((starts[codes[i]] + ends[codes[i]]) >>> 1, data.length - 1)] & 1;
    }
    for (int i = 0; touched >= 0 && i < count; i++) {
      out[i] = Hashes.of(data, starts[codes[i]], ends[codes[i]]);
    }
  }

  /** Replaces the hashes of some entries with their symbols. */
  void find(Column.Bytes entries, int[] codes, int count, long[] hashes) {
    ValueTable[] known = new ValueTable[Shards.COUNT];
    Arrays.setAll(known, snapshots::get);
    // Reads that depend on nothing miss the cache side by side, and so warm it for the searches.
    int[] next = new int[count];
    for (int i = 0; i < count; i++) {
      next[i] = known[Shards.of(hashes[i])].guess(hashes[i]);
    }
    int touched = 0;
    int guessed = 0;
    for (int i = 0; i < count; i++) {
      touched |= known[Shards.of(hashes[i])].touch(next[i]);
      guessed += ~next[i] >>> 31;
    }
    // Where most strings are new, a search ahead of the lock would only be made twice.
    boolean search = 4 * guessed >= count;
    // The new entries of each shard are chained, from 1, so that its lock is taken once.
    int[] first = new int[Shards.COUNT];
    for (int i = 0; touched >= 0 && i < count; i++) {
      long symbol = constants.size() == 0 ? -1 : numberIn(constants, entries, codes[i], hashes[i]);
      int shard = Shards.of(hashes[i]);
      if (symbol < 0 && search) {
        int number = numberIn(known[shard], entries, codes[i], hashes[i]);
        symbol = number < 0 ? -1 : constants.size() + Shards.symbol(number, shard);
      }
      if (symbol >= 0) {
        hashes[i] = symbol;
      } else {
        next[i] = first[shard];
        first[shard] = i + 1;
      }
    }
    add(entries, codes, first, next, hashes);
  }

  private static int numberIn(ValueTable table, Column.Bytes entries, int code, long hash) {
    return table.find(entries.data(), entries.starts()[code], entries.ends()[code], hash);
  }

  private void add(Column.Bytes entries, int[] codes, int[] first, int[] next, long[] hashes) {
    for (int shard = 0; shard < Shards.COUNT; shard++) {
      if (first[shard] > 0) {
        ValueTable table = tables[shard];
        synchronized (table) {
          for (int i = first[shard] - 1; i >= 0; i = next[i] - 1) {
            int code = codes[i];
            int number =
                table.numberOf(
                    entries.data(), entries.starts()[code], entries.ends()[code], hashes[i]);
            hashes[i] =
                shards.checked(constants.size() + Shards.symbol(number, shard), table.bytes());
          }
          snapshots.set(shard, table.snapshot());
        }
      }
    }
  }

  void copyTo(ColumnBuilder builder, int symbol) {
    int number = symbol - constants.size();
    if (number < 0) {
      constants.copyTo(builder, symbol);
    } else {
      snapshots.get(number % Shards.COUNT).copyTo(builder, number / Shards.COUNT);
    }
  }
}
