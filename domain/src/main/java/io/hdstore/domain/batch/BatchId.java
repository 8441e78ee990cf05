package io.hdstore.domain.batch;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/** Names a batch, by a string, a number or a time window. */
public sealed interface BatchId {
  int LENGTH = 64;

  static BatchId of(String text) {
    return new Text(Value.of(text));
  }

  /** For a uint64 field the number is read as unsigned. */
  static BatchId of(long number) {
    return new Numbered(number);
  }

  /**
   * The window of whole intervals that covers the Unix seconds from {@code start} up to {@code
   * end}, and at least the interval that holds {@code start}. An interval of 0 is one second.
   */
  static BatchId ofTime(long start, long end, long interval) {
    if (end < start || interval < 0) {
      throw invalid("a window cannot end before it starts, or have a negative interval");
    }
    long width = Math.max(1, interval);
    try {
      long first = Math.floorDiv(start, width);
      long last = Math.max(Math.ceilDiv(end, width), Math.incrementExact(first));
      return new Window(Math.multiplyExact(first, width), Math.multiplyExact(last, width));
    } catch (ArithmeticException overflow) {
      throw invalid("the window from " + start + " to " + end + " does not fit 64 bits");
    }
  }

  /** The 64 bytes: zeros, then the string or the big-endian numbers. Windows sort by time. */
  default byte[] bytes() {
    ByteBuffer bytes = ByteBuffer.allocate(LENGTH);
    return (switch (this) {
          case Text(Value.Bytes text) -> bytes.put(LENGTH - text.bytes().length, text.bytes());
          case Numbered(long number) -> bytes.putLong(LENGTH - 8, number);
          case Window(long start, long end) ->
              bytes
                  .putLong(LENGTH - 16, start ^ Long.MIN_VALUE)
                  .putLong(LENGTH - 8, end ^ Long.MIN_VALUE);
        })
        .array();
  }

  /**
   * The values of the dataset's batch field that a record under this ID may have, as a closed
   * range.
   *
   * @throws HdException if the dataset is batched in another way
   */
  default Range values(Schema dataset) {
    ValueType type = dataset.batchField().type();
    return switch (this) {
      case Text(Value.Bytes text) when type == ValueType.STRING -> Range.of(text);
      case Numbered(long number) when type.isInteger() && !dataset.isBatchedByTime() ->
          Range.of(type == ValueType.UINT64 ? new Value.Whole(0, number) : Value.of(number));
      case Window(long start, long end) when dataset.isBatchedByTime() -> {
        BigInteger perSecond = BigInteger.valueOf(dataset.batchWidth() / dataset.interval());
        yield Range.closed(
            Value.Whole.of(BigInteger.valueOf(start).multiply(perSecond)),
            Value.Whole.of(BigInteger.valueOf(end).multiply(perSecond).subtract(BigInteger.ONE)));
      }
      default ->
          throw invalid(
              "%s is no batch of %s, which is batched by %s (%s)"
                  .formatted(this, dataset.id(), dataset.batchField().name(), type.label()));
    };
  }

  record Text(Value.Bytes text) implements BatchId {
    public Text {
      if (text.bytes().length > LENGTH) {
        throw invalid("it has " + text.bytes().length + " bytes, and the limit is " + LENGTH);
      }
    }

    @Override
    public String toString() {
      return "\"" + text + "\"";
    }
  }

  record Numbered(long number) implements BatchId {
    @Override
    public String toString() {
      return Long.toString(number);
    }
  }

  /** The Unix seconds from {@code start} up to, and without, {@code end}. */
  record Window(long start, long end) implements BatchId {
    @Override
    public String toString() {
      return "[" + start + ", " + end + ")";
    }
  }

  private static HdException invalid(String rule) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot use the batch ID: " + rule);
  }
}
