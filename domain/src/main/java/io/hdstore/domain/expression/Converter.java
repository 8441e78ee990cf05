package io.hdstore.domain.expression;

import io.hdstore.domain.value.Kind;

/** What {@link Expression.Conversion} can do. */
public enum Converter {
  /** A whole number as the nearest double. */
  TO_REAL(Kind.REAL),
  /** A double as the nearest whole number, and the even one on a tie. */
  TO_WHOLE(Kind.WHOLE),
  FLOOR(Kind.REAL),
  CEILING(Kind.REAL);

  private final Kind result;

  Converter(Kind result) {
    this.result = result;
  }

  public Kind result() {
    return result;
  }
}
