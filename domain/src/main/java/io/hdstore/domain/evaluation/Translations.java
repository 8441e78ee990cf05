package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.Coding;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.Page;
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
      case RealCoding reals ->
          (codes, count) -> {
            for (int i = 0; i < count; i++) {
              codes[i] = Double.doubleToRawLongBits(reals.real(codes[i]));
            }
          };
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

  interface Matcher {
    boolean matches(byte[] data, int start, int end);
  }

  static Translation toMatches(DictionaryCoding dictionary, Matcher pattern) {
    Column.Bytes text = (Column.Bytes) dictionary.entries();
    return lazily(
        dictionary,
        code -> pattern.matches(text.data(), text.starts()[code], text.ends()[code]) ? 1 : 0);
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
    int[] table = new int[coding.size()];
    Arrays.setAll(table, place -> (int) symbols.ofAddress(coding.high(place), coding.low(place)));
    return (codes, count) -> {
      for (int i = 0; i < count; i++) {
        long listed = -(codes[i] >>> 32) >> 63;
        long symbol = table[coding.place(codes[i]) & (int) listed] & 0xffff_ffffL;
        codes[i] = (symbol & listed) | (codes[i] & ~listed);
      }
    };
  }

  private static Translation ofEntries(
      DictionaryCoding dictionary, boolean symbolic, Symbols symbols) {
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
      case Column.Bytes bytes -> {
        return lazily(
            dictionary, (codes, count, known) -> symbols.ofEntries(bytes, codes, count, known));
      }
      case Column.Lists _ -> throw new IllegalArgumentException("Lists cannot be stored");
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

  private interface Entries {
    /** Gives these codes their values in the table, none of them negative. */
    void learn(int[] codes, int count, long[] table);
  }

  private static Translation lazily(DictionaryCoding dictionary, IntToLongFunction entry) {
    return lazily(
        dictionary,
        (codes, count, table) -> {
          for (int i = 0; i < count; i++) {
            table[codes[i]] = entry.applyAsLong(codes[i]);
          }
        });
  }

  /** For work that is dear, and so is done only for the entries that selected rows use. */
  private static Translation lazily(DictionaryCoding dictionary, Entries entries) {
    long[] table = new long[dictionary.entries().size()];
    Arrays.fill(table, -1);
    int[] asked = new int[Math.min(table.length, Page.ROWS) + 1];
    Translation known = through(table);
    return new Translation() {
      private int unknown = table.length;

      @Override
      public void apply(long[] codes, int count) {
        int wanted = 0;
        for (int i = 0; unknown > 0 && i < count; i++) {
          int code = (int) codes[i];
          long value = table[code];
          asked[wanted] = code;
          wanted += (int) (value >>> 63);
          table[code] = Math.max(value, 0);
        }
        if (wanted > 0) {
          entries.learn(asked, wanted, table);
          unknown -= wanted;
        }
        known.apply(codes, count);
      }
    };
  }
}
