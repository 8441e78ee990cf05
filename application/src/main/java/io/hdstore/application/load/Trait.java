package io.hdstore.application.load;

/** Something that at least one value of a column shows. */
enum Trait {
  /** The file states that it is a string. */
  STATED_STRING,
  /** Reads as nothing but text. */
  TEXT,
  /** Digits that would not come back the same from a number, such as 007 or +4930. */
  CODE,
  BOOLEAN,
  ADDRESS,
  /** An address with a prefix length, or any entry of a list of networks. */
  NETWORK,
  DATE,
  DAY_FIRST,
  MONTH_FIRST,
  NUMBER,
  NEGATIVE,
  FRACTION,
  BEYOND_DOUBLE,
  BEYOND_INT64,
  DECIMAL_POINT,
  DECIMAL_COMMA,
  /** Such as 1.234. */
  FRACTION_IF_POINT,
  /** Such as 1,234. */
  FRACTION_IF_COMMA,
  /** A likely time since 1970 in some unit. */
  EPOCH,
  BEYOND_EPOCH_SECONDS,
  /** A number that is no spreadsheet's count of days for a date from 2000 to 2049. */
  NO_SERIAL_DATE,
  /** A number that does not look like 20240131 or 202401311345, from 1990 to 2099. */
  NO_COMPACT_DATE
}
