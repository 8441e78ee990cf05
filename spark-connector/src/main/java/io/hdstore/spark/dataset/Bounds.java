package io.hdstore.spark.dataset;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/** The least and the greatest value that an integer can have. */
public record Bounds(BigInteger min, BigInteger max) {
  private static final List<DataType> INTEGERS =
      List.of(DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType);

  public static Bounds signed(int bits) {
    BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
    return new Bounds(half.negate(), half.subtract(BigInteger.ONE));
  }

  public static Bounds unsigned(int bits) {
    return new Bounds(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
  }

  /** Those of an integer type that hdstore has too, or of a decimal with no fraction. */
  public static Optional<Bounds> of(DataType type) {
    if (type instanceof DecimalType decimal && decimal.scale() == 0) {
      BigInteger max = BigInteger.TEN.pow(decimal.precision()).subtract(BigInteger.ONE);
      return Optional.of(new Bounds(max.negate(), max));
    }
    return INTEGERS.contains(type)
        ? Optional.of(signed(Byte.SIZE * type.defaultSize()))
        : Optional.empty();
  }

  public boolean isWithin(Bounds other) {
    return min.compareTo(other.min) >= 0 && max.compareTo(other.max) <= 0;
  }

  public boolean isNeverNegative() {
    return min.signum() >= 0;
  }

  public int digits() {
    return min.abs().max(max.abs()).toString().length();
  }

  public Bounds span(Bounds other) {
    return new Bounds(min.min(other.min), max.max(other.max));
  }

  /** The bounds of a sum, a difference or a product, whose extremes come from its operands' own. */
  public Bounds combine(Bounds other, BinaryOperator<BigInteger> operator) {
    List<BigInteger> corners =
        Stream.of(min, max)
            .flatMap(left -> Stream.of(other.min, other.max).map(it -> operator.apply(left, it)))
            .sorted()
            .toList();
    return new Bounds(corners.get(0), corners.get(3));
  }

  DataType narrowestType() {
    return INTEGERS.stream()
        .filter(type -> isWithin(of(type).orElseThrow()))
        .findFirst()
        .orElseGet(() -> DataTypes.createDecimalType(digits(), 0));
  }
}
