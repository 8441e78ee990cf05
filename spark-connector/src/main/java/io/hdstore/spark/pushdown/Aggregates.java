package io.hdstore.spark.pushdown;

import org.apache.spark.sql.connector.expressions.aggregate.AggregateFunc;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.aggregate.Count;
import org.apache.spark.sql.connector.expressions.aggregate.CountStar;
import org.apache.spark.sql.connector.expressions.aggregate.Max;
import org.apache.spark.sql.connector.expressions.aggregate.Min;
import org.apache.spark.sql.connector.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Aggregate functions. A sum arrives with 38 digits and Spark casts it to its own type, so an
 * overflow fails, wraps around or gives null as the session's ANSI mode has it.
 */
record Aggregates(Translator operands) {
  /** A sum of decimals has ten more digits in Spark, and must not pass hdstore's 38 before that. */
  private static final int MAX_SUMMED_DIGITS = 28;

  Term of(AggregateFunc function) {
    if (function instanceof CountStar) {
      return Term.from("count(*)", DataTypes.LongType);
    }
    if (function instanceof Count count) {
      Term operand = operands.scalar(count.column());
      return Term.from(call("count", count.isDistinct(), operand.stored()), DataTypes.LongType);
    }
    if (function instanceof Min || function instanceof Max) {
      Term operand = operands.scalar(function.children()[0]);
      String name = function instanceof Min ? "min" : "max";
      return Term.from(call(name, false, operand.sql()), operand.type()).nullIf(true);
    }
    if (function instanceof Sum sum) {
      return sum(operands.scalar(sum.column()), sum.isDistinct());
    }
    if (function instanceof Avg mean) {
      // For decimals, Spark then asks for the sum and the count, and divides by its own rules.
      Term operand = operands.scalar(mean.column());
      LeftToSpark.unless(!(operand.type() instanceof DecimalType));
      String sum = Literals.cast(sum(operand, mean.isDistinct()).sql(), DataTypes.DoubleType);
      String count = call("count", mean.isDistinct(), operand.sql());
      return Term.from("(" + sum + " / " + count + ")", DataTypes.DoubleType).nullIf(true);
    }
    throw new LeftToSpark();
  }

  private static Term sum(Term operand, boolean distinct) {
    if (operand.isReal()) {
      String real = Numbers.cast(operand, DataTypes.DoubleType).sql();
      return Term.from(call("sum", distinct, real), DataTypes.DoubleType).nullIf(true);
    }
    int scale = 0;
    if (operand.bounds() != null) {
      LeftToSpark.unless(operand.bounds().digits() <= MAX_SUMMED_DIGITS);
    } else if (operand.type() instanceof DecimalType decimal
        && decimal.precision() <= MAX_SUMMED_DIGITS) {
      scale = decimal.scale();
    } else {
      throw new LeftToSpark();
    }
    return Term.from(call("sum", distinct, operand.sql()), DataTypes.createDecimalType(38, scale))
        .nullIf(true);
  }

  private static String call(String name, boolean distinct, String operand) {
    return name + (distinct ? "(DISTINCT " : "(") + operand + ")";
  }
}
