package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Hashes;
import io.hdstore.domain.column.ValueTable;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/**
 * Numbers that stand for strings and wide values throughout one scan, so that kernels compare and
 * group only longs. All threads of the scan share them.
 */
public final class Symbols {
  private static final int SYMBOL_BITS = 28;
  public static final long MAX_COUNT = 1L << SYMBOL_BITS;

  /**
   * Where addresses of both families occur, an IPv4 address below this stands for itself and the
   * others get numbers from here up, in the reserved 240.0.0.0/4. So every address takes 32 bits.
   */
  static final long FIRST_ADDRESS = (1L << 32) - MAX_COUNT;

  private static final int SHARDS = 16;

  private final ValueTable[] shards = new ValueTable[SHARDS];
  private final WideTable[] wides = new WideTable[SHARDS];
  private final boolean wideAddresses;
  private final long budget;
  private final boolean rough;

  /** The strings that the scan's expressions name, which take the first numbers. */
  private final ValueTable constants = new ValueTable();

  /**
   * @param wideAddresses whether any address of the scan is not IPv4
   */
  public Symbols(Collection<Value.Bytes> strings, boolean wideAddresses, long budget) {
    this(strings, wideAddresses, budget, false);
  }

  private Symbols(
      Collection<Value.Bytes> strings, boolean wideAddresses, long budget, boolean rough) {
    this.rough = rough;
    this.wideAddresses = wideAddresses;
    this.budget = budget;
    strings.forEach(text -> constants.numberOf(text.bytes(), 0, text.bytes().length));
    Arrays.setAll(shards, _ -> new ValueTable());
    Arrays.setAll(wides, _ -> new WideTable());
  }

  /**
   * The greatest symbol that a string expression can give. Constants are numbered before all else,
   * so a choice among them needs few bits.
   */
  public static long greatestFor(Expression expression, int constants) {
    return switch (expression) {
      case Expression.Constant _ -> Math.max(0, constants - 1);
      case Expression.Choice choice ->
          Math.max(
              greatestFor(choice.then(), constants), greatestFor(choice.otherwise(), constants));
      default -> MAX_COUNT - 1;
    };
  }

  /** Symbols that are mere hashes. They take no memory, but two values may share one. */
  public Symbols rough() {
    return new Symbols(List.of(), wideAddresses, budget, true);
  }

  /** About how much memory the values take. */
  public long bytes() {
    long bytes = Arrays.stream(wides).mapToLong(WideTable::bytes).sum();
    for (ValueTable table : shards) {
      synchronized (table) {
        bytes += table.bytes();
      }
    }
    return bytes;
  }

  boolean isRough() {
    return rough;
  }

  public boolean wideAddresses() {
    return wideAddresses;
  }

  /** The long that a vector holds for a constant. */
  public long of(Value value) {
    return switch (value) {
      case Value.Whole whole -> whole.low();
      case Value.Real real -> Double.doubleToRawLongBits(real.value());
      case Value.Address address -> ofAddress(address.high(), address.low());
      case Value.Bytes text -> ofBytes(text.bytes(), 0, text.bytes().length);
    };
  }

  long ofIpv4(long number) {
    return number < FIRST_ADDRESS || !wideAddresses || rough
        ? number
        : FIRST_ADDRESS + ofWide(0, Value.Address.IPV4_PREFIX | number);
  }

  long ofAddress(long high, long low) {
    return Value.Address.isIpv4(high, low)
        ? ofIpv4(low & 0xffff_ffffL)
        : FIRST_ADDRESS + ofWide(high, low);
  }

  /** Replaces each lower half with its address's symbol. */
  void ofAddresses(long[] high, long[] low, int count) {
    // Loads that depend on nothing miss the cache side by side, and so warm it for the searches.
    // Their result is never negative, and is tested only so that the compiler keeps them.
    long touched = 0;
    for (int i = 0; i < count; i++) {
      long hash = WideTable.hash(high[i], low[i]);
      touched |= wides[shardOf(hash)].touch(hash);
    }
    for (int i = 0; touched >= 0 && i < count; i++) {
      low[i] = ofAddress(high[i], low[i]);
    }
  }

  private static int shardOf(long hash) {
    return (int) (hash >>> 24) & (SHARDS - 1);
  }

  long ofWide(long high, long low) {
    long hash = WideTable.hash(high, low);
    if (rough) {
      return hash >>> -SYMBOL_BITS;
    }
    int shard = shardOf(hash);
    WideTable table = wides[shard];
    int number = table.find(high, low, hash);
    return number >= 0
        ? (long) number * SHARDS + shard
        : checked((long) table.add(high, low, hash) * SHARDS + shard, table.bytes());
  }

  long ofBytes(byte[] data, int start, int end) {
    long hash = Hashes.of(data, start, end);
    if (rough) {
      return hash >>> -SYMBOL_BITS;
    }
    int constant = constants.find(data, start, end, hash);
    if (constant >= 0) {
      return constant;
    }
    synchronized (shards[shardOf(hash)]) {
      return enter(data, start, end, hash);
    }
  }

  /** Puts the symbols of some entries in their places in the table, one shard after another. */
  void ofEntries(Column.Bytes entries, int[] codes, int count, long[] table) {
    byte[] data = entries.data();
    long[] hashes = new long[count];
    int[] ends = new int[SHARDS + 1];
    for (int i = 0; i < count; i++) {
      hashes[i] = Hashes.of(data, entries.starts()[codes[i]], entries.ends()[codes[i]]);
      table[codes[i]] = hashes[i] >>> -SYMBOL_BITS;
      ends[shardOf(hashes[i]) + 1]++;
    }
    if (rough) {
      return;
    }
    for (int shard = 0; shard < SHARDS; shard++) {
      ends[shard + 1] += ends[shard];
    }
    int[] byShard = new int[count];
    for (int i = 0; i < count; i++) {
      byShard[ends[shardOf(hashes[i])]++] = i;
    }
    int[] scratch = new int[count];
    for (int shard = 0, from = 0; shard < SHARDS; from = ends[shard++]) {
      synchronized (shards[shard]) {
        int touched = shards[shard].warm(hashes, byShard, from, ends[shard], scratch);
        for (int i = from; touched >= 0 && i < ends[shard]; i++) {
          int code = codes[byShard[i]];
          int start = entries.starts()[code];
          int end = entries.ends()[code];
          int constant = constants.find(data, start, end, hashes[byShard[i]]);
          table[code] = constant >= 0 ? constant : enter(data, start, end, hashes[byShard[i]]);
        }
      }
    }
  }

  /** The caller holds the shard's lock. */
  private long enter(byte[] data, int start, int end, long hash) {
    int shard = shardOf(hash);
    ValueTable table = shards[shard];
    long symbol = (long) table.numberOf(data, start, end, hash) * SHARDS + shard + constants.size();
    return checked(symbol, table.bytes());
  }

  private long checked(long symbol, long shardBytes) {
    if (symbol >= MAX_COUNT || shardBytes > Math.max(1 << 16, Math.min(budget / SHARDS, 1 << 30))) {
      throw new ScanDeclined("the distinct strings or addresses outgrow the memory budget");
    }
    return symbol;
  }

  /** Adds the value that a symbol stands for. */
  public void copyTo(ColumnBuilder builder, Kind kind, long symbol) {
    if (kind == Kind.ADDRESS && symbol < FIRST_ADDRESS) {
      builder.addLong(symbol);
      return;
    }
    int number = (int) (symbol & (MAX_COUNT - 1));
    if (kind != Kind.BYTES) {
      wides[number % SHARDS].copyTo(builder, number / SHARDS);
      return;
    }
    number -= constants.size();
    if (number < 0) {
      constants.copyTo(builder, number + constants.size());
      return;
    }
    ValueTable table = shards[number % SHARDS];
    synchronized (table) {
      table.copyTo(builder, number / SHARDS);
    }
  }
}
