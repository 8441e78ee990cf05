package io.hdstore.sdk.analysis;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Finds and reads the columns that an analysis is told to use. */
final class BatchColumns {
  private BatchColumns() {}

  /** The column with this name, in any letter case. */
  static FieldVector find(VectorSchemaRoot batch, String name) {
    List<FieldVector> columns = batch.getFieldVectors();
    return columns.stream()
        .filter(column -> column.getName().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.INVALID_REQUEST,
                    "The result has no column %s. Its columns are %s"
                        .formatted(name, columns.stream().map(FieldVector::getName).toList())));
  }

  static boolean isNumeric(FieldVector column) {
    return column instanceof FloatingPointVector
        || column instanceof BaseIntVector
        || column instanceof DecimalVector;
  }

  /** The value of a numeric column in a row that is not null. */
  static double number(FieldVector column, int row) {
    return switch (column) {
      case FloatingPointVector reals -> reals.getValueAsDouble(row);
      case BaseIntVector wholes -> (double) wholes.getValueAsLong(row);
      default -> ((DecimalVector) column).getObject(row).doubleValue();
    };
  }
}
