package io.hdstore.adapters.collector.sflow;

import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Wire;

/** Reads the words of one structure, and never past its end. */
final class Xdr {
  final byte[] data;
  private int at;
  private int end;

  Xdr(byte[] data, int end) {
    this.data = data;
    this.end = end;
  }

  long word() {
    return Wire.u32(data, skip(4));
  }

  /** Moves over some bytes, and returns where they start. */
  int skip(long bytes) {
    Malformed.unless(bytes <= end - at, "an sFlow structure is cut short");
    at += (int) bytes;
    return at - (int) bytes;
  }

  /** Reads the type of the address that follows, and returns its width: 0 for an unknown one. */
  int addressWidth() {
    long type = word();
    Malformed.unless(type <= 2, "an sFlow address has an unknown type");
    return type == 0 ? 0 : type == 1 ? 4 : 16;
  }

  /** Enters the structure whose length follows. Returns what {@link #leave} needs. */
  int enter() {
    long length = word();
    int outerEnd = end;
    at = skip(length);
    end = at + (int) length;
    return outerEnd;
  }

  /** Goes on after the structure that was entered. */
  void leave(int outerEnd) {
    at = end;
    end = outerEnd;
  }
}
