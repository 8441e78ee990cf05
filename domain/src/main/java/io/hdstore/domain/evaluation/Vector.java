package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.Page;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression's values for the selected rows of a page. Every kind is a long: a double is its
 * bits, and a string or a wide value is its number among the scan's {@link Symbols}.
 */
public final class Vector {
  private static final long[] NO_NULLS = new long[Page.ROWS];

  public final long[] values = new long[Page.ROWS];
  private long @Nullable [] marks;
  private boolean hasNulls;

  public boolean hasNulls() {
    return hasNulls;
  }

  /** 1 for each null row and 0 for each other. Do not change it. */
  public long[] nulls() {
    return hasNulls ? Objects.requireNonNull(marks) : NO_NULLS;
  }

  void clearNulls() {
    hasNulls = false;
  }

  /** The array of null marks, for the caller to fill. */
  long[] writeNulls() {
    if (marks == null) {
      marks = new long[Page.ROWS];
    }
    hasNulls = true;
    return marks;
  }

  /** Makes a row null where it is null in either operand. */
  void inheritNulls(Vector first, Vector second, int count) {
    if (!first.hasNulls && !second.hasNulls) {
      hasNulls = false;
    } else {
      long[] a = first.nulls();
      long[] b = second.nulls();
      long[] out = writeNulls();
      for (int i = 0; i < count; i++) {
        out[i] = a[i] | b[i];
      }
    }
  }
}
