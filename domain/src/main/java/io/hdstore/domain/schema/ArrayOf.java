package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A list of values that are not null, stored as their bytes one after another. A number or an
 * address takes its type's width, big-endian, and anything else has its length in four bytes first.
 *
 * @param element a nameless field of the elements' type
 */
public record ArrayOf(Field element, int maxLength) implements Mapping {
  public static final int MAX_LENGTH = 65_535;

  public ArrayOf {
    if (maxLength < 1 || maxLength > MAX_LENGTH) {
      throw new IllegalArgumentException("max_length must be 1 to " + MAX_LENGTH);
    }
    if (element.mapping() instanceof ArrayOf
        || (element.mapping() == null && element.type() == ValueType.BYTES)) {
      throw new IllegalArgumentException("the elements of an array cannot be bytes or arrays");
    }
  }

  /** The stored form of a list, from those of its elements, which must fit their type. */
  public Value.Bytes pack(Column elements) {
    ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(2 * Columns.bytes(elements)));
    for (int row = 0; row < elements.size(); row++) {
      ElementBytes.write(
          element.type(),
          Objects.requireNonNull(Columns.value(elements, element.kind(), row)),
          out);
    }
    return new Value.Bytes(Arrays.copyOf(out.array(), out.position()));
  }

  /** Whether the stored form of any element of a stored list passes the test. */
  public boolean anyElement(byte[] data, int start, int end, Predicate<Value> test) {
    ByteBuffer in = ByteBuffer.wrap(data, start, end - start);
    while (in.hasRemaining()) {
      if (test.test(ElementBytes.read(element.type(), in))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public ValueType storedType() {
    return ValueType.BYTES;
  }

  @Override
  public String label() {
    return element.typeLabel() + "[" + maxLength + "]";
  }

  @Override
  public SqlType sqlType() {
    return SqlType.listOf(element.sqlType());
  }

  @Override
  public boolean holds(Value stored) {
    ByteBuffer in = ByteBuffer.wrap(((Value.Bytes) stored).bytes());
    try {
      for (int count = 1; in.hasRemaining(); count++) {
        if (count > maxLength || !holdsElement(ElementBytes.read(element.type(), in))) {
          return false;
        }
      }
      return true;
    } catch (BufferUnderflowException cutShort) {
      return false;
    }
  }

  @Override
  public Column show(Column stored) {
    Column.Bytes lists = (Column.Bytes) stored;
    ColumnBuilder elements = new ColumnBuilder(element.kind(), lists.size());
    int[] offsets = new int[lists.size() + 1];
    for (int row = 0; row < lists.size(); row++) {
      if (!lists.isNull(row)) {
        ByteBuffer in =
            ByteBuffer.wrap(
                lists.data(), lists.starts()[row], lists.ends()[row] - lists.starts()[row]);
        while (in.hasRemaining()) {
          elements.add(ElementBytes.read(element.type(), in));
        }
      }
      offsets[row + 1] = elements.size();
    }
    return new Column.Lists(lists.size(), offsets, element.show(elements.build()), lists.nulls());
  }

  @Override
  public @Nullable ValueSet stored(ValueSet shown) {
    return null;
  }

  @Override
  public String toString() {
    return element.mapping() instanceof Enumeration labels ? label() + " of " + labels : label();
  }

  private boolean holdsElement(Value value) {
    return element.type().holds(value)
        && (element.type() != ValueType.STRING || Value.of(value.toString()).equals(value))
        && (element.mapping() == null || element.mapping().holds(value));
  }
}
