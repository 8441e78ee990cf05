package io.hdstore.interchange.wire;

import static io.hdstore.interchange.wire.WireWriter.HAS_HIGH;
import static io.hdstore.interchange.wire.WireWriter.HAS_LOW;
import static io.hdstore.interchange.wire.WireWriter.INCLUDES_HIGH;
import static io.hdstore.interchange.wire.WireWriter.INCLUDES_LOW;
import static io.hdstore.interchange.wire.WireWriter.POINT;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads what a {@link WireWriter} wrote, from a sender who is not trusted to have used one. */
final class WireReader {
  /** An item takes many times its bytes once it is an object, so their number has a limit too. */
  private static final int MAX_ITEMS = 4_000_000;

  private final ByteSource in;
  private int items;

  private WireReader(byte[] bytes) {
    in = new ByteSource(MemorySegment.ofArray(bytes));
  }

  /** Reads a whole message. Any fault in its bytes is an {@link HdException}. */
  static <T> T read(byte[] bytes, Function<WireReader, T> message) {
    checkSize(bytes.length);
    WireReader reader = new WireReader(bytes);
    try {
      T value = message.apply(reader);
      require(reader.in.rest().byteSize() == 0, "bytes follow its end");
      return value;
    } catch (IndexOutOfBoundsException | ArithmeticException | IllegalArgumentException e) {
      throw invalid("it is cut short, or holds a number that is out of range");
    } catch (HdException e) {
      throw e.code() == ErrorCode.DAMAGED_FILE ? invalid(e.getMessage()) : e;
    }
  }

  static void checkSize(int size) {
    if (size > ScanWire.MAX_BYTES) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "A scan or a manifest may take " + (ScanWire.MAX_BYTES >> 20) + " MiB in a cluster");
    }
  }

  static void require(boolean condition, String fault) {
    if (!condition) {
      throw invalid(fault);
    }
  }

  static HdException invalid(String fault) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot read the message: " + fault);
  }

  <E> E tag(E[] constants) {
    return constants[in.readByte()];
  }

  boolean flag() {
    return in.readByte() != 0;
  }

  int count() {
    int count = in.readCount();
    require(count >= 0, "a count is negative");
    return count;
  }

  long number() {
    return in.readLong();
  }

  String text() {
    return new String(in.readSection().toArray(ValueLayout.JAVA_BYTE), UTF_8);
  }

  Value value(Kind kind) {
    Value value = in.readValue();
    require(kindOf(value) == kind, "a value is not of its operand's kind");
    return value;
  }

  Range range(Kind kind) {
    int flags = in.readByte();
    Value low = (flags & HAS_LOW) != 0 ? value(kind) : null;
    Value high = (flags & POINT) != 0 ? low : (flags & HAS_HIGH) != 0 ? value(kind) : null;
    return new Range(low, (flags & INCLUDES_LOW) != 0, high, (flags & INCLUDES_HIGH) != 0);
  }

  ValueSet values(Kind kind) {
    return ValueSet.of(list(() -> range(kind)));
  }

  <T> List<T> list(Supplier<T> item) {
    List<T> list = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      list.add(item.get());
      countItem();
    }
    return Collections.unmodifiableList(list);
  }

  void countItem() {
    if (++items > MAX_ITEMS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          String.format(
              Locale.ROOT,
              "A scan or a manifest may have %,d terms and ranges in a cluster",
              MAX_ITEMS));
    }
  }

  private static Kind kindOf(Value value) {
    return switch (value) {
      case Value.Whole _ -> Kind.WHOLE;
      case Value.Real _ -> Kind.REAL;
      case Value.Address _ -> Kind.ADDRESS;
      case Value.Bytes _ -> Kind.BYTES;
    };
  }
}
