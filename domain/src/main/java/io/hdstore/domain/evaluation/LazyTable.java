package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.Page;

/**
 * Turns the places of a block's list into numbers of 32 bits that are dear to find, and so are
 * found only for the places that selected rows use.
 */
final class LazyTable implements FieldNode.Translation {
  interface Finder {
    void find(int[] places, int count, long[] numbers);
  }

  private static final long UNSIGNED = 0xffff_ffffL;

  private final Finder finder;

  /** Each number plus 1, or 0 until it is found. The greatest number is found again each time. */
  private final int[] known;

  private int unknown;

  /** The rows of a page whose number is not known, each below its place. */
  private final long[] open = new long[Page.ROWS + 1];

  private final int[] asked;
  private final long[] found;

  LazyTable(int size, Finder finder) {
    this.finder = finder;
    known = new int[size];
    unknown = size;
    asked = new int[Math.min(size, Page.ROWS) + 1];
    found = new long[asked.length];
  }

  @Override
  public void apply(long[] places, int count) {
    if (unknown == 0) {
      for (int i = 0; i < count; i++) {
        places[i] = numberAt((int) places[i]);
      }
      return;
    }
    int missing = 0;
    for (int i = 0; i < count; i++) {
      long number = (known[(int) places[i]] & UNSIGNED) - 1;
      open[missing] = places[i] << Integer.SIZE | i;
      missing += (int) (number >>> 63);
      places[i] = number;
    }
    if (missing > 0) {
      learn(missing);
    }
    for (int i = 0; i < missing; i++) {
      places[(int) open[i]] = numberAt((int) (open[i] >>> Integer.SIZE));
    }
  }

  private long numberAt(int place) {
    return (known[place] - 1) & UNSIGNED;
  }

  private void learn(int missing) {
    int count = 0;
    for (int i = 0; i < missing; i++) {
      int place = (int) (open[i] >>> Integer.SIZE);
      asked[count] = place;
      // The mark keeps a place from being asked for twice.
      count += 1 - known[place];
      known[place] = 1;
    }
    finder.find(asked, count, found);
    for (int i = 0; i < count; i++) {
      known[asked[i]] = (int) found[i] + 1;
      unknown -= found[i] == UNSIGNED ? 0 : 1;
    }
  }
}
