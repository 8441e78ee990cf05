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
 * @param codes a null row repeats the code before it, which keeps pages narrow
 * @param distinct the distinct codes; in order if there are at most {@link #MAX_DICTIONARY}
 */
public record CodedColumn(
    int size,
    long[] codes,
    boolean @Nullable [] nulls,
    int nullCount,
    Coding coding,
    long minCode,
    long maxCode,
    long[] distinct) {
  /** With at most this many distinct values, a column gets value counts and summaries. */
  public static final int FEW = 256;

  private static final int MAX_DICTIONARY = 4096;

  /** Chooses the coding. It returns null for a column that has only nulls. */
  public static @Nullable CodedColumn of(Column column, Kind kind) {
    int size = column.size();
    int nullCount = 0;
    for (int row = 0; column.nulls() != null && row < size; row++) {
      nullCount += column.isNull(row) ? 1 : 0;
    }
    if (nullCount == size) {
      return null;
    }
    boolean[] nulls = nullCount == 0 ? null : column.nulls();
    return switch (column) {
      case Column.Longs longs ->
          ofNumbers(
              nulls == null ? longs.values() : longs.values().clone(),
              size,
              nulls,
              nullCount,
              IntegerCoding.of(kind),
              kind);
      case Column.Doubles doubles -> {
        long[] codes = new long[size];
        yield ofNumbers(codes, size, nulls, nullCount, RealCoding.encode(doubles, codes), kind);
      }
      case Column.Wides wides -> ofRanks(Ranking.of(wides, kind), nulls, nullCount, kind);
      case Column.Bytes bytes -> ofRanks(Ranking.of(bytes), nulls, nullCount, kind);
      case Column.Lists _ -> throw new IllegalArgumentException("Lists cannot be stored");
    };
  }

  private static CodedColumn ofNumbers(
      long[] codes, int size, boolean @Nullable [] nulls, int nullCount, Coding coding, Kind kind) {
    fillNulls(codes, size, nulls);
    Extremes extremes = Extremes.of(codes, 0, size);
    long min = extremes.min();
    long max = extremes.max();
    DistinctLongs found = new DistinctLongs(codes, size, min, max);
    long[] distinct = found.values();
    int count = distinct.length;
    if (count <= MAX_DICTIONARY) {
      Arrays.sort(distinct);
      boolean narrower = BitPacking.widthOf(count - 1L) < BitPacking.widthOf(max - min);
      boolean pays = count * 8 <= size && (count <= FEW || found.rowsBeyondWindow() * 2 > size);
      if (narrower && pays) {
        long[] ranks = found.ranks(codes, size, distinct);
        return ofRanks(
            new Ranking(coding.decode(distinct, count, null), ranks), nulls, nullCount, kind);
      }
    }
    return new CodedColumn(size, codes, nulls, nullCount, coding, min, max, distinct);
  }

  private static CodedColumn ofRanks(
      Ranking ranking, boolean @Nullable [] nulls, int nullCount, Kind kind) {
    long[] ranks = ranking.ranks();
    fillNulls(ranks, ranks.length, nulls);
    int count = ranking.entries().size();
    return new CodedColumn(
        ranks.length,
        ranks,
        nulls,
        nullCount,
        new DictionaryCoding(kind, ranking.entries()),
        0,
        count - 1L,
        LongStream.range(0, count).toArray());
  }

  private static void fillNulls(long[] codes, int size, boolean @Nullable [] nulls) {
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

  public boolean hasFewValues() {
    return distinct.length <= FEW;
  }

  /** The distinct values, in the order of {@link #distinct}. */
  public Column distinctValues() {
    return coding instanceof DictionaryCoding dictionary
        ? dictionary.entries()
        : coding.decode(distinct, distinct.length, null);
  }

  /**
   * For a column with few values: each row's place in {@link #distinct}, or one past the last for a
   * null.
   */
  public char[] places() {
    char[] places = new char[size];
    boolean gapless = maxCode - minCode == distinct.length - 1;
    for (int row = 0; row < size; row++) {
      places[row] =
          (char) (gapless ? codes[row] - minCode : Arrays.binarySearch(distinct, codes[row]));
    }
    for (int row = 0; nulls != null && row < size; row++) {
      places[row] = nulls[row] ? (char) distinct.length : places[row];
    }
    return places;
  }
}
