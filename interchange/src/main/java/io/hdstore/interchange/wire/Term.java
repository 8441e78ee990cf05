package io.hdstore.interchange.wire;

/** The byte that starts each expression on the wire. */
enum Term {
  FIELD,
  CONSTANT,
  ARITHMETIC,
  CONVERSION,
  CHECKED,
  NETWORK,
  CHOICE,
  WITHIN,
  COMPARE,
  LIKE,
  HAS_ELEMENT,
  HAS_BITS,
  IS_NULL,
  NOT,
  AND,
  OR
}
