package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Value;

/** Turns one block's addresses of both families into the symbols of their networks. */
final class DualStackSymbols implements FieldNode.Translation {
  private final DualStackCoding coding;
  private final Symbols symbols;
  private final int ipv4Prefix;
  private final int ipv6Prefix;

  private final LazyTable known;
  private final int[] rows = new int[Page.ROWS];
  private final long[] places = new long[Page.ROWS];
  private final long[] high = new long[Page.ROWS];

  DualStackSymbols(DualStackCoding coding, Symbols symbols, int ipv4Prefix, int ipv6Prefix) {
    this.coding = coding;
    this.symbols = symbols;
    this.ipv4Prefix = ipv4Prefix;
    this.ipv6Prefix = ipv6Prefix;
    this.known = new LazyTable(coding.size(), this::find);
  }

  @Override
  public void apply(long[] codes, int count) {
    int listed = 0;
    long kept = -1L << (32 - ipv4Prefix);
    long greatest = 0;
    for (int i = 0; i < count; i++) {
      long other = DualStackCoding.listedMask(codes[i]);
      codes[i] &= kept | other;
      greatest = Math.max(greatest, codes[i] & ~other);
      rows[listed] = i;
      listed -= (int) other;
    }
    for (int i = 0; greatest >= Symbols.FIRST_ADDRESS && i < count; i++) {
      codes[i] = DualStackCoding.isIpv4(codes[i]) ? symbols.ofIpv4(codes[i]) : codes[i];
    }
    for (int i = 0; i < listed; i++) {
      places[i] = coding.place(codes[rows[i]]);
    }
    known.apply(places, listed);
    for (int i = 0; i < listed; i++) {
      codes[rows[i]] = places[i];
    }
  }

  private void find(int[] asked, int count, long[] low) {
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
  }
}
