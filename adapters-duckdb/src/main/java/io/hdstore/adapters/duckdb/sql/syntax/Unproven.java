package io.hdstore.adapters.duckdb.sql.syntax;

/** Ends the proof of a {@link Footprint}. */
final class Unproven extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unproven() {
    super(null, null, false, false);
  }

  static void require(boolean condition) {
    if (!condition) {
      throw new Unproven();
    }
  }
}
