package io.hdstore.domain.index;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A split-block Bloom filter, with DFTracer's hash and layout: a hash count, an insert count and a
 * bit count of 4 bytes each, then blocks of eight 4-byte words. A key sets one bit in each word of
 * one block.
 *
 * <p>A string's key is its bytes. A long's or an IPv4 address's is its number in 8 bytes, and a
 * wider value's is its lower and then its upper 8, all little-endian.
 */
public record BloomFilter(MemorySegment words) implements ColumnIndex {
  static final int TAG = 2;

  private static final long FNV_BASIS = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;
  private static final long FNV_PRIME_TO_THE_4TH = BigInteger.valueOf(FNV_PRIME).pow(4).longValue();
  private static final double LN2 = Math.log(2);
  private static final int[] SALTS = {
    0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31
  };

  /** Where a value's bits lie in a filter of any size. */
  record Key(long blockHash, int bitHash) {
    static Key of(Value value) {
      Kind kind =
          value instanceof Value.Bytes
              ? Kind.BYTES
              : value instanceof Value.Address ? Kind.ADDRESS : Kind.WHOLE;
      return ofRaw(rawHashes(Columns.of(kind, List.of(value)), kind)[0]);
    }

    static Key ofRaw(long raw) {
      long second = mix(raw + 0x9e3779b97f4a7c15L);
      return new Key(mix(raw), (int) (second ^ (second >>> 32)));
    }

    int firstWord(long blocks) {
      return (int) Math.unsignedMultiplyHigh(blockHash, blocks) * 8;
    }

    void setIn(int[] words) {
      int first = firstWord(words.length / 8);
      for (int word = 0; word < 8; word++) {
        words[first + word] |= bit(word);
      }
    }

    int bit(int word) {
      return 1 << ((bitHash * SALTS[word]) >>> 27);
    }
  }

  /** Writes a filter that is sized for these distinct values. */
  static void write(Column distinct, Kind kind, double falsePositiveRate, ByteSink sink) {
    write(rawHashes(distinct, kind), distinct.size(), distinct.size(), falsePositiveRate, sink);
  }

  /** Writes a filter of some hashes, of which {@code count} are distinct. */
  static void write(long[] hashes, int size, int count, double falsePositiveRate, ByteSink sink) {
    long ideal = (long) Math.ceil(-count * Math.log(falsePositiveRate) / (LN2 * LN2));
    int blocks = (int) Math.ceilDiv((long) (ideal * 1.15), 256);
    int[] words = new int[8 * blocks];
    for (int i = 0; i < size; i++) {
      Key.ofRaw(hashes[i]).setIn(words);
    }
    sink.writeInt((int) Math.max(1, Math.round(256.0 * blocks / count * LN2)));
    sink.writeInt(count);
    sink.writeInt(256 * blocks);
    sink.writeInts(words);
  }

  static int valuesIn(ByteSource source) {
    source.readInt();
    return source.readInt();
  }

  static BloomFilter read(ByteSource source) {
    source.readLong();
    long bits = Integer.toUnsignedLong(source.readInt());
    MemorySegment words = source.rest();
    if (bits == 0 || bits % 256 != 0 || words.byteSize() * 8 != bits) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "A Bloom filter should have " + bits + " bits, and has " + words.byteSize() * 8);
    }
    return new BloomFilter(words);
  }

  @Override
  public ValueSet narrow(Lookup lookup) {
    List<Key> keys = lookup.keys();
    List<Range> possible = new ArrayList<>();
    for (int i = 0; i < keys.size(); i++) {
      if (mayContain(keys.get(i))) {
        possible.add(lookup.values().ranges().get(i));
      }
    }
    return possible.size() == keys.size() ? lookup.values() : ValueSet.of(possible);
  }

  boolean mayContain(Key key) {
    int first = key.firstWord(words.byteSize() / 32);
    int missing = 0;
    for (int word = 0; word < 8; word++) {
      missing |= key.bit(word) & ~words.getAtIndex(ByteSource.INT, (long) first + word);
    }
    return missing == 0;
  }

  @Override
  public long bytes() {
    return words.byteSize();
  }

  /** Each row's hash, which means nothing for a null. */
  static long[] rawHashes(Column column, Kind kind) {
    return switch (column) {
      case Column.Longs longs -> rawHashes(longs);
      case Column.Wides wides -> rawHashes(wides, kind == Kind.ADDRESS);
      case Column.Bytes bytes -> rawHashes(bytes);
      case Column.Doubles _, Column.Lists _ ->
          throw new IllegalArgumentException("No Bloom filter holds this column");
    };
  }

  private static long[] rawHashes(Column.Longs longs) {
    long[] values = longs.values();
    long[] hashes = new long[longs.size()];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = fnv(FNV_BASIS, values[row]);
    }
    return hashes;
  }

  private static long[] rawHashes(Column.Wides wides, boolean addresses) {
    long[] hashes = new long[wides.size()];
    for (int row = 0; row < hashes.length; row++) {
      long high = wides.high()[row];
      long low = wides.low()[row];
      boolean narrow = addresses ? Value.Address.isIpv4(high, low) : high == low >> 63;
      hashes[row] =
          narrow
              ? fnv(FNV_BASIS, addresses ? low & 0xffff_ffffL : low)
              : fnv(fnv(FNV_BASIS, low), high);
    }
    return hashes;
  }

  private static long[] rawHashes(Column.Bytes bytes) {
    long[] hashes = new long[bytes.size()];
    for (int row = 0; row < hashes.length; row++) {
      hashes[row] = fnv(bytes.data(), bytes.starts()[row], bytes.ends()[row]);
    }
    return hashes;
  }

  private static long fnv(byte[] data, int start, int end) {
    long hash = FNV_BASIS;
    for (int i = start; i < end; i++) {
      hash = (hash ^ (data[i] & 0xff)) * FNV_PRIME;
    }
    return hash;
  }

  private static long fnv(long start, long number) {
    long hash = fnvOfFour(start, (int) number);
    // A zero byte only multiplies, and most numbers end in four of them.
    return number >>> 32 == 0
        ? hash * FNV_PRIME_TO_THE_4TH
        : fnvOfFour(hash, (int) (number >>> 32));
  }

  private static long fnvOfFour(long start, int bytes) {
    long hash = start;
    for (int shift = 0; shift < 32; shift += 8) {
      hash = (hash ^ ((bytes >>> shift) & 0xff)) * FNV_PRIME;
    }
    return hash;
  }

  /** SplitMix64's finisher. */
  static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
