package io.hdstore.domain.expression;

/** What {@link Expression.Compare} can ask. The others are these with a swap or a negation. */
public enum Comparison {
  EQUAL("="),
  LESS("<");

  private final String symbol;

  Comparison(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
