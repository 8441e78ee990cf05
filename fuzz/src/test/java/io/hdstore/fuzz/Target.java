package io.hdstore.fuzz;

import java.io.IOException;
import java.util.List;

/** A parser under test, with valid inputs for it and the rules that any input must keep. */
public interface Target {
  /** Valid inputs, from which the fuzzer starts. */
  List<byte[]> seeds() throws IOException;

  /**
   * Parses the input. It throws for anything but a result or the parser's documented error.
   *
   * @return whether the parser took the input without an error
   */
  boolean accepts(byte[] input) throws IOException;

  /** The MiB that any input may allocate, besides a share for each of its bytes. */
  default int allowanceMib() {
    return 8;
  }
}
