package io.hdstore.adapters.collector.netflow;

import io.hdstore.adapters.collector.datagram.Malformed;
import io.hdstore.adapters.collector.datagram.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a template's elements in its records. Records with fields of variable length are first
 * copied, with each such field as its position and length, so that all decoding is by offsets.
 */
final class Layout {
  private static final int REFERENCE = 4;

  private final List<Definition.Entry> entries;

  /** The bytes of fixed length before each field of variable length, and after the last. */
  private final int[] runs;

  private final int stride;
  private final int leastLength;

  Layout(Definition definition) {
    entries = definition.entries();
    int variables = (int) entries.stream().filter(Layout::isVariable).count();
    runs = new int[variables + 1];
    int run = 0;
    for (Definition.Entry entry : entries) {
      if (isVariable(entry)) {
        run++;
      } else {
        runs[run] += entry.length();
      }
    }
    leastLength = Arrays.stream(runs).sum() + variables;
    stride = leastLength + (REFERENCE - 1) * variables;
  }

  /** The first of these elements that the template has as a number, or null. */
  @Nullable Spot number(int... elements) {
    return numbers(elements).stream().findFirst().orElse(null);
  }

  List<Spot> numbers(int... elements) {
    return find(length -> length >= 1 && length <= Long.BYTES, elements);
  }

  List<Spot> addresses(int... elements) {
    return find(length -> length == 4 || length == 16, elements);
  }

  /**
   * The first of these elements, at any length. A variable one has the width {@link
   * Definition#VARIABLE}.
   */
  @Nullable Spot bytes(int... elements) {
    return find(length -> length > 0, elements).stream().findFirst().orElse(null);
  }

  /** The records of a set. What is left over, too short for one, is padding. */
  Records records(byte[] data, int from, int to) {
    if (runs.length == 1) {
      return new Records(data, from, stride, (to - from) / stride, data);
    }
    ByteBuffer copy = ByteBuffer.allocate((to - from) / leastLength * stride + Wire.SLACK);
    for (int at = from; to - at >= leastLength; ) {
      at = copyRecord(data, at, to, copy);
    }
    return new Records(copy.array(), 0, stride, copy.position() / stride, data);
  }

  private int copyRecord(byte[] data, int from, int to, ByteBuffer copy) {
    int at = from;
    for (int run = 0; ; run++) {
      Malformed.unless(runs[run] <= to - at, "a record is cut short");
      copy.put(data, at, runs[run]);
      at += runs[run];
      if (run == runs.length - 1) {
        return at;
      }
      int length = Wire.u8(data, at++);
      if (length == 0xff) {
        length = Wire.u16(data, at);
        at += 2;
      }
      copy.putChar((char) at).putChar((char) length);
      at += length;
    }
  }

  /** Of an element that occurs twice, as in a tunnel's two headers, the first counts. */
  private List<Spot> find(IntPredicate suits, int... elements) {
    List<Spot> found = new ArrayList<>();
    for (int element : elements) {
      int offset = 0;
      for (Definition.Entry entry : entries) {
        if (entry.element() == element && suits.test(entry.length())) {
          found.add(new Spot(element, offset, entry.length()));
          break;
        }
        offset += isVariable(entry) ? REFERENCE : entry.length();
      }
    }
    return List.copyOf(found);
  }

  private static boolean isVariable(Definition.Entry entry) {
    return entry.length() == Definition.VARIABLE;
  }
}
