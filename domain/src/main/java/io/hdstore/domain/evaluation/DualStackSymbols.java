package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;

/** Turns one block's addresses of both families into the symbols of their networks. */
final class DualStackSymbols implements FieldNode.Translation {
  private static final int UNKNOWN = 0;
  private static final int ASKED = 1;

  private final DualStackCoding coding;
  private final Symbols symbols;
  private final int ipv4Prefix;
  private final int ipv6Prefix;

  /** For each listed address, its symbol plus 2, or one of the two states before that. */
  private final long[] known;

  private final int[] rows = new int[Page.ROWS];
  private final int[] asked = new int[Page.ROWS + 1];
  private final long[] high = new long[Page.ROWS];
  private final long[] low = new long[Page.ROWS];

  DualStackSymbols(DualStackCoding coding, Symbols symbols, int ipv4Prefix, int ipv6Prefix) {
    this.coding = coding;
    this.symbols = symbols;
    this.ipv4Prefix = ipv4Prefix;
    this.ipv6Prefix = ipv6Prefix;
    this.known = new long[coding.size()];
  }

  @Override
  public void apply(long[] codes, int count) {
    int listed = 0;
    long kept = -1L << (32 - ipv4Prefix);
    long greatest = 0;
    for (int i = 0; i < count; i++) {
      long other = -(codes[i] >>> 32) >> 63;
      codes[i] &= kept | other;
      greatest = Math.max(greatest, codes[i] & ~other);
      rows[listed] = i;
      listed -= (int) other;
    }
    for (int i = 0; greatest >= Symbols.FIRST_ADDRESS && i < count; i++) {
      codes[i] = DualStackCoding.isIpv4(codes[i]) ? symbols.ofIpv4(codes[i]) : codes[i];
    }
    learn(codes, listed);
    for (int i = 0; i < listed; i++) {
      codes[rows[i]] = known[coding.place(codes[rows[i]])] - 2;
    }
  }

  private void learn(long[] codes, int listed) {
    int count = 0;
    for (int i = 0; i < listed; i++) {
      int place = coding.place(codes[rows[i]]);
      long state = known[place];
      asked[count] = place;
      count += state == UNKNOWN ? 1 : 0;
      known[place] = Math.max(state, ASKED);
    }
    for (int i = 0; i < count; i++) {
      high[i] = coding.high(asked[i]);
      low[i] = coding.low(asked[i]);
    }
    for (int i = 0; ipv6Prefix < 128 && i < count; i++) {
      Value.Address network =
          Addresses.networkOf(new Value.Address(high[i], low[i]), ipv4Prefix, ipv6Prefix);
      high[i] = network.high();
      low[i] = network.low();
    }
    symbols.ofAddresses(high, low, count);
    for (int i = 0; i < count; i++) {
      known[asked[i]] = low[i] + 2;
    }
  }
}
