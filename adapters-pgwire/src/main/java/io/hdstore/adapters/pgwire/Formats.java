package io.hdstore.adapters.pgwire;

/** Text or binary, for each parameter or column. One code stands for all, and none means text. */
record Formats(boolean[] binary) {
  static final Formats TEXT = new Formats(new boolean[0]);
  static final Formats BINARY = new Formats(new boolean[] {true});

  static Formats read(Message message) {
    boolean[] binary = new boolean[message.count()];
    for (int i = 0; i < binary.length; i++) {
      int code = message.count();
      if (code > 1) {
        throw WireError.protocol("Unknown format code " + code);
      }
      binary[i] = code == 1;
    }
    return new Formats(binary);
  }

  boolean isBinary(int index) {
    return binary.length > 0 && binary[binary.length == 1 ? 0 : index];
  }

  void checkCovers(int count, String things) {
    if (binary.length > 1 && binary.length != count) {
      throw WireError.protocol(
          "Bind gives " + binary.length + " formats for " + count + " " + things);
    }
  }
}
