package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.evaluation.FieldNode.Translation;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Ways from a block's codes to a vector's longs. Each works once on a dictionary's entry. */
final class Translations {
  private Translations() {}

  /**
   * @param symbolic whether the field has wide whole numbers, so that all of them are symbols
   */
  static Translation toValues(Coding coding, boolean symbolic, Symbols symbols) {
    return switch (coding) {
      case IntegerCoding integers -> ofLongs(integers == IntegerCoding.IPV4, symbolic, symbols);
      case RealCoding reals -> reals::toBits;
      case DualStackCoding addresses ->
          symbols.isRough()
              ? ofAllListed(addresses, symbols)
              : new DualStackSymbols(addresses, symbols, 32, 128);
      case DictionaryCoding dictionary -> ofEntries(dictionary, symbolic, symbols);
    };
  }

  static Translation toNetworks(Coding coding, Expression.Network network, Symbols symbols) {
    Translation mask =
        (codes, count) -> Kernels.maskIpv4(codes, network.ipv4Prefix(), codes, count);
    if (coding instanceof DualStackCoding addresses) {
      return new DualStackSymbols(addresses, symbols, network.ipv4Prefix(), network.ipv6Prefix());
    }
    if (!(coding instanceof DictionaryCoding dictionary)) {
      Translation toSymbols = ofLongs(true, false, symbols);
      return (codes, count) -> {
        mask.apply(codes, count);
        toSymbols.apply(codes, count);
      };
    }
    return lazily(
        dictionary,
        code -> networkSymbol((Value.Address) dictionary.value(code), network, symbols));
  }

  private static long networkSymbol(
      Value.Address address, Expression.Network network, Symbols symbols) {
    return symbols.of(Addresses.networkOf(address, network.ipv4Prefix(), network.ipv6Prefix()));
  }

  static Translation toTruth(CodeSet matches) {
    return (codes, count) -> matches.test(codes, codes, count);
  }

  static Translation toMatches(Coding coding, TextMatch match) {
    DictionaryCoding dictionary = (DictionaryCoding) coding;
    return lazily(dictionary, code -> match.holdsFor(dictionary, code) ? 1 : 0);
  }

  private static Translation ofLongs(boolean addresses, boolean symbolic, Symbols symbols) {
    if (!symbolic && !(addresses && symbols.wideAddresses() && !symbols.isRough())) {
      return (_, _) -> {};
    }
    return (codes, count) -> {
      for (int i = 0; i < count; i++) {
        codes[i] = addresses ? symbols.ofIpv4(codes[i]) : symbols.ofWide(codes[i] >> 63, codes[i]);
      }
    };
  }

  /** A rough symbol is so cheap that every listed address gets one, and no row needs a branch. */
  private static Translation ofAllListed(DualStackCoding coding, Symbols symbols) {
    long[] table = new long[coding.size()];
    Arrays.setAll(table, place -> symbols.ofAddress(coding.high(place), coding.low(place)));
    return (codes, count) -> {
      for (int i = 0; i < count; i++) {
        codes[i] = coding.pick(codes[i], table, codes[i]);
      }
    };
  }

  private static Translation ofEntries(
      DictionaryCoding dictionary, boolean symbolic, Symbols symbols) {
    if (dictionary.entries() instanceof Column.Bytes strings) {
      return new LazyTable(
          strings.size(), (codes, count, out) -> symbols.ofEntries(strings, codes, count, out));
    }
    boolean addresses = dictionary.kind() == Kind.ADDRESS;
    long[] table = new long[dictionary.entries().size()];
    switch (dictionary.entries()) {
      case Column.Longs longs -> {
        System.arraycopy(longs.values(), 0, table, 0, table.length);
        ofLongs(addresses, symbolic, symbols).apply(table, table.length);
      }
      case Column.Doubles doubles ->
          Arrays.setAll(table, i -> Double.doubleToRawLongBits(doubles.values()[i]));
      case Column.Wides wides -> {
        for (int i = 0; i < table.length; i++) {
          table[i] =
              addresses
                  ? symbols.ofAddress(wides.high()[i], wides.low()[i])
                  : symbols.ofWide(wides.high()[i], wides.low()[i]);
        }
      }
      case Column.Bytes _, Column.Lists _ -> throw new IllegalArgumentException("Not numbers");
    }
    return through(table);
  }

  static Translation through(long[] table) {
    return (codes, count) -> {
      for (int i = 0; i < count; i++) {
        codes[i] = table[(int) codes[i]];
      }
    };
  }

  private static Translation lazily(DictionaryCoding dictionary, IntToLongFunction entry) {
    return new LazyTable(
        dictionary.entries().size(),
        (codes, count, out) -> {
          for (int i = 0; i < count; i++) {
            out[i] = entry.applyAsLong(codes[i]);
          }
        });
  }
}
