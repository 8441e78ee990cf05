package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.expression.Expression;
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

  private final StringSymbols strings;
  private final WideTable[] wides = new WideTable[Shards.COUNT];
  private final Shards shards;
  private final boolean wideAddresses;
  private final boolean rough;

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
    this.shards = new Shards(budget);
    this.strings = new StringSymbols(strings, shards);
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
    return new Symbols(List.of(), wideAddresses, shards.budget(), true);
  }

  /** About how much memory the values take. */
  public long bytes() {
    return strings.bytes() + Arrays.stream(wides).mapToLong(WideTable::bytes).sum();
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
      case Value.Bytes(byte[] text) -> {
        long[] symbol = new long[1];
        ofEntries(
            new Column.Bytes(1, text, new int[1], new int[] {text.length}, null),
            new int[1],
            1,
            symbol);
        yield symbol[0];
      }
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
      touched |= wides[Shards.of(hash)].touch(hash);
    }
    for (int i = 0; touched >= 0 && i < count; i++) {
      low[i] = ofAddress(high[i], low[i]);
    }
  }

  long ofWide(long high, long low) {
    long hash = WideTable.hash(high, low);
    if (rough) {
      return roughly(hash);
    }
    int shard = Shards.of(hash);
    WideTable table = wides[shard];
    int number = table.find(high, low, hash);
    return number >= 0
        ? Shards.symbol(number, shard)
        : shards.checked(Shards.symbol(table.add(high, low, hash), shard), table.bytes());
  }

  /** Gives the symbols of some entries of a dictionary. */
  void ofEntries(Column.Bytes entries, int[] codes, int count, long[] out) {
    StringSymbols.hash(entries, codes, count, out);
    if (rough) {
      for (int i = 0; i < count; i++) {
        out[i] = roughly(out[i]);
      }
    } else {
      strings.find(entries, codes, count, out);
    }
  }

  private static long roughly(long hash) {
    return hash >>> -SYMBOL_BITS;
  }

  /** Adds the value that a symbol stands for. */
  public void copyTo(ColumnBuilder builder, Kind kind, long symbol) {
    int number = (int) (symbol & (MAX_COUNT - 1));
    if (kind == Kind.BYTES) {
      strings.copyTo(builder, number);
    } else if (kind == Kind.ADDRESS && symbol < FIRST_ADDRESS) {
      builder.addLong(symbol);
    } else {
      wides[number % Shards.COUNT].copyTo(builder, number / Shards.COUNT);
    }
  }
}
