package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Extremes;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.value.Kind;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A column as codes, on its way to becoming a chunk, an index and summaries.
 *
 * @param packedCodes as {@link PackedLongs}; a null row repeats the code before it
 * @param distinct the distinct codes; in order if they are few
 * @param places for a column with few values, each row's place in {@code distinct}, or one past the
 *     last for a null; otherwise empty
 */
public record CodedColumn(
    int size,
    byte[] packedCodes,
    boolean @Nullable [] nulls,
    int nullCount,
    Coding coding,
    long minCode,
    long maxCode,
    long[] distinct,
    char[] places) {
  /** With at most this many distinct values, a column gets value counts and summaries. */
  public static final int FEW = 256;

  private static final int MAX_DICTIONARY = 4096;

  /** Chooses the coding. It returns null for a column that has only nulls. */
  public static @Nullable CodedColumn of(Column column, Kind kind) {
    return of(column, kind, true);
  }

  /**
   * @param indexed if not, {@link #distinct} may be only some thousands of the distinct codes
   */
  public static @Nullable CodedColumn of(Column column, Kind kind, boolean indexed) {
    int size = column.size();
    int nullCount = 0;
    boolean[] marks = column.nulls();
    for (int row = 0; marks != null && row < size; row++) {
      nullCount += marks[row] ? 1 : 0;
    }
    if (nullCount == size) {
      return null;
    }
    Coder coder =
        new Coder(
            kind, size, nullCount == 0 ? null : marks, nullCount, indexed ? size : MAX_DICTIONARY);
    return switch (column) {
      case Column.Longs longs ->
          coder.numbers(
              nullCount == 0 ? longs.values() : longs.values().clone(), IntegerCoding.of(kind));
      case Column.Doubles doubles -> {
        long[] codes = new long[size];
        yield coder.numbers(codes, RealCoding.encode(doubles, codes));
      }
      case Column.Wides wides when kind == Kind.ADDRESS -> {
        DualStackCoding.Coded addresses = DualStackCoding.encode(wides);
        yield coder.numbers(addresses.codes(), addresses.coding());
      }
      case Column.Wides wides -> coder.ranked(Ranking.of(wides, kind));
      case Column.Bytes bytes -> coder.ranked(Ranking.of(bytes));
      case Column.Lists _ -> throw new IllegalArgumentException("Lists cannot be stored");
    };
  }

  public boolean hasFewValues() {
    return distinct.length <= FEW;
  }

  /** The distinct values, in the order of {@link #distinct}. */
  public Column distinctValues() {
    return coding instanceof DictionaryCoding dictionary
        ? dictionary.entries()
        : coding.decode(distinct, distinct.length, null);
  }

  private record Coder(
      Kind kind, int size, boolean @Nullable [] nulls, int nullCount, int mostListed) {
    CodedColumn numbers(long[] codes, Coding coding) {
      fillNulls(codes);
      long[] pageBounds = PagePacker.pageBounds(codes, size);
      Extremes extremes = Extremes.of(pageBounds, 0, pageBounds.length);
      if (extremes.min() == extremes.max()) {
        long only = extremes.min();
        byte[] packed = PagePacker.pack(codes, size, pageBounds);
        return new CodedColumn(
            size,
            packed,
            nulls,
            nullCount,
            coding,
            only,
            only,
            new long[] {only},
            places(new char[size], 1));
      }
      DistinctLongs found =
          new DistinctLongs(codes, size, extremes.min(), extremes.max(), mostListed);
      long[] distinct = found.values();
      int count = distinct.length;
      boolean narrower =
          BitPacking.widthOf(count - 1L) < BitPacking.widthOf(extremes.max() - extremes.min());
      boolean pays =
          count * 8 <= size
              && (count <= FEW || (count <= MAX_DICTIONARY && found.rowsBeyondWindow() * 2 > size));
      char[] ranks = {};
      if (count <= FEW || (narrower && pays)) {
        Arrays.sort(distinct);
        ranks = found.ranks(codes, size, distinct);
      }
      if (narrower && pays) {
        Arrays.setAll(pageBounds, i -> Arrays.binarySearch(distinct, pageBounds[i]));
        return dictionary(
            coding.decode(distinct, count, null), PagePacker.pack(ranks, pageBounds), ranks);
      }
      return new CodedColumn(
          size,
          PagePacker.pack(codes, size, pageBounds),
          nulls,
          nullCount,
          coding,
          extremes.min(),
          extremes.max(),
          distinct,
          places(ranks, count));
    }

    CodedColumn ranked(Ranking ranking) {
      long[] ranks = ranking.ranks();
      fillNulls(ranks);
      char[] places = new char[ranking.entries().size() <= FEW ? size : 0];
      for (int row = 0; row < places.length; row++) {
        places[row] = (char) ranks[row];
      }
      return dictionary(ranking.entries(), PagePacker.pack(ranks, size), places);
    }

    private CodedColumn dictionary(Column entries, byte[] packed, char[] ranks) {
      int count = entries.size();
      return new CodedColumn(
          size,
          packed,
          nulls,
          nullCount,
          new DictionaryCoding(kind, entries),
          0,
          count - 1L,
          LongStream.range(0, count).toArray(),
          places(ranks, count));
    }

    private char[] places(char[] ranks, int count) {
      for (int row = 0; nulls != null && row < ranks.length; row++) {
        ranks[row] = nulls[row] ? (char) count : ranks[row];
      }
      return count <= FEW ? ranks : new char[0];
    }

    /** Repeating a neighbour keeps pages narrow. */
    private void fillNulls(long[] codes) {
      if (nulls == null) {
        return;
      }
      int first = 0;
      while (nulls[first]) {
        first++;
      }
      long previous = codes[first];
      for (int row = 0; row < size; row++) {
        previous = nulls[row] ? previous : codes[row];
        codes[row] = previous;
      }
    }
  }
}
