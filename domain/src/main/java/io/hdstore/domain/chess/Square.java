package io.hdstore.domain.chess;

/** Squares as numbers: a1 is 0, b1 is 1 and h8 is 63. */
public final class Square {
  private Square() {}

  /** The number of a square such as {@code e4}, or -1. */
  public static int of(String name) {
    if (name.length() != 2) {
      return -1;
    }
    int file = name.charAt(0) - 'a';
    int rank = name.charAt(1) - '1';
    return ((file | rank) & ~7) == 0 ? 8 * rank + file : -1;
  }

  static String name(int square) {
    return "" + (char) ('a' + square % 8) + (char) ('1' + square / 8);
  }
}
