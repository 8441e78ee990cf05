package io.hdstore.domain.schema;

import java.util.Locale;

/**
 * A time that a fixed-width record holds as its distance from another field's. Columns hold the
 * absolute time: blocks pack it against a base anyway, and so it can prune them.
 *
 * @param reference the name of the other field
 * @param distanceType the integer type that every distance fits
 */
public record DeltaTime(String reference, Unit unit, ValueType distanceType) implements Mapping {
  /** What a time counts since 1970. */
  public enum Unit {
    SECONDS(1),
    MILLISECONDS(1000),
    MICROSECONDS(1_000_000),
    NANOSECONDS(1_000_000_000);

    private final long perSecond;

    Unit(long perSecond) {
      this.perSecond = perSecond;
    }

    /** The unit of a field that other times refer to. */
    public static Unit of(Field reference) {
      return reference.type() == ValueType.DATETIME ? MICROSECONDS : SECONDS;
    }

    public long perSecond() {
      return perSecond;
    }

    /** The name in a schema file. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public DeltaTime {
    if (!distanceType.isInteger() || distanceType.width() > Long.BYTES) {
      throw new IllegalArgumentException("a time_reference needs an integer type of up to 64 bits");
    }
  }

  /**
   * The time that a distance of 0 stands for.
   *
   * @throws ArithmeticException if it does not fit 64 bits
   */
  public long origin(long referenceTime, Unit referenceUnit) {
    return unit.perSecond >= referenceUnit.perSecond
        ? Math.multiplyExact(referenceTime, unit.perSecond / referenceUnit.perSecond)
        : Math.floorDiv(referenceTime, referenceUnit.perSecond / unit.perSecond);
  }

  @Override
  public ValueType storedType() {
    return ValueType.INT64;
  }

  @Override
  public String label() {
    return distanceType.label();
  }

  @Override
  public SqlType sqlType() {
    return storedType().sqlType();
  }

  @Override
  public int width() {
    return distanceType.width();
  }

  @Override
  public boolean isPlain() {
    return true;
  }

  @Override
  public boolean holdsEveryValue() {
    return true;
  }

  @Override
  public String toString() {
    return label() + " " + unit.label() + " from " + reference.toLowerCase(Locale.ROOT);
  }
}
