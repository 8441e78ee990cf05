package io.hdstore.sdk.analysis;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.sdk.query.QueryHandle;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;

/** The exact nearest rows by cosine distance, found while the result streams past. */
public final class VectorSearch {
  /** The column that the answer has after the result's own, from 0 to 2. */
  public static final String DISTANCE = "cosine_distance";

  private final String column;
  private final double[] direction;
  private final double[] values;

  private VectorSearch(String column, double[] target) {
    this.column = column;
    this.direction = target.clone();
    this.values = new double[target.length];
    if (!normalize(direction)) {
      throw refusal("the target must be finite, and not all zeros");
    }
  }

  /**
   * The {@code k} rows whose array is nearest to the target, nearest first, as a table that the
   * caller closes. An array that is null, empty, all zeros or not finite has no direction, and is
   * never among them. The handle is closed.
   */
  public static VectorSchemaRoot nearest(QueryHandle rows, String column, double[] target, int k) {
    try (rows) {
      VectorSearch search = new VectorSearch(column, target);
      if (k < 1) {
        throw search.refusal("k must be at least 1");
      }
      VectorSchemaRoot batch = rows.batch();
      FieldVector found = BatchColumns.find(batch, column);
      if (!(found instanceof ListVector arrays && BatchColumns.isNumeric(arrays.getDataVector()))) {
        throw search.refusal("it holds no arrays of numbers");
      }
      try (var nearest = new NearestRows(batch.getSchema(), k, arrays.getAllocator())) {
        while (rows.next()) {
          for (int row = 0; row < batch.getRowCount(); row++) {
            nearest.offer(batch, row, search.distance(arrays, row));
          }
        }
        return nearest.toTable(rows.schema());
      }
    }
  }

  public static VectorSchemaRoot nearest(QueryHandle rows, String column, float[] target, int k) {
    return nearest(
        rows, column, IntStream.range(0, target.length).mapToDouble(i -> target[i]).toArray(), k);
  }

  /** NaN for an array that has no direction. */
  private double distance(ListVector arrays, int row) {
    int start = arrays.getElementStartIndex(row);
    int length = arrays.isNull(row) ? 0 : arrays.getElementEndIndex(row) - start;
    if (length == 0) {
      return Double.NaN;
    }
    if (length != values.length) {
      throw refusal("an array has %d values, and the target %d".formatted(length, values.length));
    }
    FieldVector elements = arrays.getDataVector();
    for (int i = 0; i < length; i++) {
      values[i] =
          elements.isNull(start + i) ? Double.NaN : BatchColumns.number(elements, start + i);
    }
    if (!normalize(values)) {
      return Double.NaN;
    }
    double cosine = 0;
    for (int i = 0; i < length; i++) {
      cosine += values[i] * direction[i];
    }
    return 1 - Math.clamp(cosine, -1, 1);
  }

  /** Scales to length one, by way of the greatest value so that no square overflows. */
  private static boolean normalize(double[] vector) {
    double greatest = 0;
    for (double value : vector) {
      greatest = Math.max(greatest, Math.abs(value));
    }
    if (greatest == 0 || !Double.isFinite(greatest)) {
      return false;
    }
    double squares = 0;
    for (int i = 0; i < vector.length; i++) {
      vector[i] /= greatest;
      squares += vector[i] * vector[i];
    }
    double scale = 1 / Math.sqrt(squares);
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= scale;
    }
    return true;
  }

  private HdException refusal(String reason) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot search " + column + ": " + reason);
  }
}
