package io.hdstore.spark.read;

import io.hdstore.spark.client.ArrowAnswer;
import io.hdstore.spark.client.HdstoreException;
import java.io.IOException;
import java.util.Objects;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Shows Arrow's vectors to Spark without copying them. */
final class BatchReader implements PartitionReader<ColumnarBatch> {
  private final ArrowAnswer answer;
  private final StructType schema;
  private @Nullable ColumnarBatch batch;

  BatchReader(ArrowAnswer answer, StructType schema) {
    this.answer = answer;
    this.schema = schema;
  }

  @Override
  public boolean next() {
    VectorSchemaRoot root = answer.next();
    if (root == null) {
      return false;
    }
    ColumnVector[] columns = new ColumnVector[schema.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = column(root.getVector(i), schema.fields()[i]);
    }
    batch = new ColumnarBatch(columns, root.getRowCount());
    return true;
  }

  @Override
  public ColumnarBatch get() {
    return Objects.requireNonNull(batch);
  }

  @Override
  public void close() throws IOException {
    answer.close();
  }

  private static ColumnVector column(FieldVector vector, StructField wanted) {
    ColumnVector column =
        vector instanceof DecimalVector decimals
            ? new Decimals(decimals)
            : new ArrowColumnVector(vector);
    if (!reads(column.dataType(), wanted.dataType()) || (column.hasNull() && !wanted.nullable())) {
      throw new HdstoreException(
          "dataset_exists",
          "The column %s is no longer %s. Load the dataset again"
              .formatted(vector.getName(), wanted.toDDL()));
    }
    return column;
  }

  private static boolean reads(DataType sent, DataType wanted) {
    if (sent instanceof ArrayType list && wanted instanceof ArrayType other) {
      return reads(list.elementType(), other.elementType());
    }
    return (sent instanceof DecimalType decimal && wanted instanceof DecimalType other)
        ? decimal.scale() == other.scale()
        : sent.equals(wanted);
  }

  /** Every uint64 and every sum is a decimal, and nearly all fit a long. */
  private static final class Decimals extends ArrowColumnVector {
    private final DecimalVector vector;

    Decimals(DecimalVector vector) {
      super(vector);
      this.vector = vector;
    }

    @Override
    public Decimal getDecimal(int row, int precision, int scale) {
      long offset = (long) row * DecimalVector.TYPE_WIDTH;
      long low = vector.getDataBuffer().getLong(offset);
      boolean narrow = vector.getDataBuffer().getLong(offset + Long.BYTES) == low >> 63;
      return narrow && !isNullAt(row)
          ? Decimal.apply(low, precision, scale)
          : super.getDecimal(row, precision, scale);
    }
  }
}
