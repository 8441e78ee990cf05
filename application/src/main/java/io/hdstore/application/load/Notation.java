package io.hdstore.application.load;

import io.hdstore.domain.schema.ValueType;

/** How a file writes the values of a column. */
public sealed interface Notation {
  /** Booleans, integers, floating-point numbers or plain bytes, of a type that the file states. */
  record Typed(ValueType type) implements Notation {}

  /** Times, as longs that count from 1970. */
  record Ticks(long perSecond, Zoning zoning) implements Notation {}

  /** Bytes that should be UTF-8. */
  enum Text implements Notation {
    /** What the file states to be strings. */
    STRING,
    /** Numbers and booleans as programs write them. */
    LITERAL,
    /** The entries of a list of networks. */
    NETWORK,
    /** Cells between commas, where a comma in a cell may as well make a list as a number. */
    COMMA_CELL,
    /** Cells between semicolons, as spreadsheets save them where the decimal mark is a comma. */
    SEMICOLON_CELL,
    /** Cells between tabs or bars. */
    CELL;

    boolean isCell() {
      return this != STRING && this != LITERAL && this != NETWORK;
    }
  }
}
