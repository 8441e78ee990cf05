package io.hdstore.domain.expression;

/** What {@link Expression.Arithmetic} can do. */
public enum Operator {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  /** Of doubles, by IEEE 754; of whole numbers, towards zero, and null for a divisor of 0. */
  DIVIDE("/"),
  /** Of whole numbers only, with the dividend's sign, and null for a divisor of 0. */
  REMAINDER("%"),
  /** Of whole numbers only, towards minus infinity, and null for a divisor of 0. */
  FLOOR_DIVIDE("floor_div"),
  BIT_AND("&"),
  BIT_OR("|"),
  BIT_XOR("xor"),
  /** Declined unless the value is never negative and the distance is 0 to 62. */
  SHIFT_LEFT("<<"),
  /** Declined unless the distance is 0 to 62. */
  SHIFT_RIGHT(">>");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public boolean takesDoubles() {
    return this == ADD || this == SUBTRACT || this == MULTIPLY || this == DIVIDE;
  }

  public String symbol() {
    return symbol;
  }
}
