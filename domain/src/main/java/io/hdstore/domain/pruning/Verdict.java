package io.hdstore.domain.pruning;

/** A filter that needs no row to be read. Any other filter means that some rows may match. */
public enum Verdict implements Filter {
  NO_ROW,
  EVERY_ROW
}
