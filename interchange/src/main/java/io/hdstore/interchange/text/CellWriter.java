package io.hdstore.interchange.text;

/** Writes the values of one column. It serves one thread. */
@FunctionalInterface
public interface CellWriter {
  /** Appends the value of a row that is not null. */
  void write(int row, OutputBuffer out);
}
