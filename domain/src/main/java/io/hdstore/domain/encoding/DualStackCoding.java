package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * Codes for addresses of both families, in which IPv4 costs what it does alone. An IPv4 address is
 * its number. The others are listed in order, and their codes carry on from either end of IPv4.
 *
 * <pre>
 * count of the addresses below IPv4   section: upper halves   section: lower halves
 * </pre>
 *
 * It serves one thread.
 */
public final class DualStackCoding implements Coding {
  private static final long FIRST_ABOVE = 1L << 32;

  /**
   * Reading one listed address walks its page's patches, which costs as much as unpacking these.
   */
  private static final int SINGLE_READ = 256;

  private final MemorySegment details;
  private final int below;
  private final PackedLongs packedHigh;
  private final PackedLongs packedLow;
  private Column.@Nullable Wides unpacked;
  private int singleReads;

  /** A column's codes, and what they stand for. A null row has any code. */
  public record Coded(Coding coding, long[] codes) {}

  DualStackCoding(MemorySegment details) {
    this.details = details;
    ByteSource source = new ByteSource(details);
    below = source.readCount();
    packedHigh = new PackedLongs(source.readSection());
    packedLow = new PackedLongs(source.readSection());
  }

  public static Coded encode(Column.Wides addresses) {
    long[] codes = new long[addresses.size()];
    int[] others = new int[codes.length];
    int count = 0;
    for (int row = 0; row < codes.length; row++) {
      long low = addresses.low()[row];
      codes[row] = low & 0xffff_ffffL;
      others[count] = row;
      count += Value.Address.isIpv4(addresses.high()[row], low) || addresses.isNull(row) ? 0 : 1;
    }
    if (count == 0) {
      return new Coded(IntegerCoding.IPV4, codes);
    }
    Ranking ranking =
        Ranking.of((Column.Wides) Columns.take(addresses, others, count, null), Kind.ADDRESS);
    Column.Wides listed = (Column.Wides) ranking.entries();
    int below = 0;
    while (below < listed.size()
        && listed.high()[below] == 0
        && Long.compareUnsigned(listed.low()[below], Value.Address.IPV4_PREFIX) < 0) {
      below++;
    }
    byte[] details = details(below, listed.high(), listed.low(), listed.size());
    var coding = new DualStackCoding(MemorySegment.ofArray(details));
    for (int i = 0; i < count; i++) {
      codes[others[i]] = coding.code(ranking.ranks()[i]);
    }
    return new Coded(coding, codes);
  }

  public static boolean isIpv4(long code) {
    return code >>> 32 == 0;
  }

  /** All ones for the code of a listed address, and 0 for IPv4. It spares kernels a branch. */
  public static long listedMask(long code) {
    return -(code >>> 32) >> 63;
  }

  static byte[] details(int below, long[] high, long[] low, int size) {
    ByteSink details = new ByteSink(16 * size);
    details.writeCount(below);
    details.writeSection(PagePacker.pack(high, size));
    details.writeSection(PagePacker.pack(low, size));
    return details.toBytes();
  }

  byte[] details() {
    return details.toArray(ValueLayout.JAVA_BYTE);
  }

  /** How many addresses are listed. */
  public int size() {
    return packedHigh.size();
  }

  /** The place in the list of a code that is not IPv4. */
  public int place(long code) {
    return place(code, below);
  }

  static int place(long code, int below) {
    return (int) code + below;
  }

  /** For a listed address what the table has at its place, and otherwise {@code ifIpv4}. */
  public long pick(long code, long[] table, long ifIpv4) {
    long listed = listedMask(code);
    return (table[place(code) & (int) listed] & listed) | (ifIpv4 & ~listed);
  }

  /**
   * Counts a number of reads to come, and gives all the listed addresses once unpacking them has
   * become cheaper than reading them singly.
   */
  public Column.@Nullable Wides unpackedFor(int reads) {
    if (unpacked == null && (singleReads += reads) * SINGLE_READ > size()) {
      Page scratch = new Page();
      unpacked =
          new Column.Wides(size(), packedHigh.toArray(scratch), packedLow.toArray(scratch), null);
    }
    return unpacked;
  }

  public long high(int place) {
    Column.Wides all = unpackedFor(1);
    return all == null ? packedHigh.get(place) : all.high()[place];
  }

  public long low(int place) {
    return unpacked == null ? packedLow.get(place) : unpacked.low()[place];
  }

  @Override
  public Value value(long code) {
    return isIpv4(code)
        ? Value.Address.ipv4(code)
        : new Value.Address(high(place(code)), low(place(code)));
  }

  @Override
  public Column decode(long[] codes, int count, boolean @Nullable [] nulls) {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= codes[i];
    }
    if (isIpv4(bits)) {
      return new Column.Longs(count, codes, nulls);
    }
    // The families mix at random, so the listed rows are gathered with no branch.
    long[] high = new long[count];
    long[] low = new long[count];
    int[] listed = new int[count + 1];
    int found = 0;
    for (int i = 0; i < count; i++) {
      listed[found] = i;
      found -= (int) listedMask(codes[i]);
      low[i] = Value.Address.IPV4_PREFIX | codes[i];
    }
    for (int i = 0; i < found; i++) {
      int place = place(codes[listed[i]]);
      high[listed[i]] = high(place);
      low[listed[i]] = low(place);
    }
    return new Column.Wides(count, high, low, nulls);
  }

  @Override
  public CodeSet codesOf(ValueSet values) {
    return codesOf(values, IntegerCoding.IPV4.codesOf(values));
  }

  /**
   * @param ipv4 the codes of the set's IPv4 addresses, which are the same in every block
   */
  CodeSet codesOf(ValueSet values, CodeSet ipv4) {
    CodeSet under = listedIn(values, -below, -1);
    CodeSet over = listedIn(values, FIRST_ABOVE, code(size() - 1L));
    return under.size() + over.size() == 0
        ? ipv4
        : new CodeSet.Builder().addAll(under).addAll(ipv4).addAll(over).build();
  }

  private CodeSet listedIn(ValueSet values, long first, long last) {
    CodeSet.Builder codes = new CodeSet.Builder();
    if (first > last) {
      return codes.build();
    }
    if (values.rangesBetween(value(first), value(last)).size() * 2L < last - first) {
      return search(values, first, last);
    }
    for (long code = first; code <= last; code++) {
      if (values.contains(value(code))) {
        codes.add(code, code);
      }
    }
    return codes.build();
  }

  private long code(long place) {
    return place < below ? place - below : FIRST_ABOVE + place - below;
  }
}
