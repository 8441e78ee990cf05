package io.hdstore.domain.expression;

import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.value.ValueSet;

/** A test of a field's stored bytes, which a scan makes once for each distinct value in a block. */
public sealed interface BytesTest {
  boolean matches(byte[] data, int start, int end);

  /** An array has an element whose stored form is in the set. */
  record HasElement(ArrayOf array, ValueSet values) implements BytesTest {
    @Override
    public boolean matches(byte[] data, int start, int end) {
      return array.anyElement(data, start, end, values::contains);
    }
  }

  /** The byte at an offset has any of the mask's bits. */
  record HasBits(int offset, int mask) implements BytesTest {
    @Override
    public boolean matches(byte[] data, int start, int end) {
      return offset < end - start && (data[start + offset] & mask) != 0;
    }
  }
}
