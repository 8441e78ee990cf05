package io.hdstore.application.write;

import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Whether a dataset can hold some records. A sender may ask what its storage node will. */
public final class RecordCheck {
  private RecordCheck() {}

  /**
   * @param before how many records of the write came before these
   * @throws InvalidRecord for the first that does not fit
   */
  public static void check(Schema dataset, Rows rows, long before) {
    List<Field> fields = dataset.fields();
    if (rows.columns().size() != fields.size()) {
      throw new HdException(
          ErrorCode.INVALID_RECORD,
          "Cannot write %d columns to %s, which has %d fields"
              .formatted(rows.columns().size(), dataset.id(), fields.size()));
    }
    if (rows.size() > 0) {
      throwFirst(
          fields, before, i -> ColumnCheck.firstFault(dataset, fields.get(i), rows.column(i)));
      throwFirst(fields, before, i -> DistanceCheck.firstFault(dataset, fields.get(i), rows));
    }
  }

  private static void throwFirst(
      List<Field> fields, long before, IntFunction<ColumnCheck.@Nullable Fault> faultOfField) {
    InvalidRecord first = null;
    for (int i = 0; i < fields.size(); i++) {
      ColumnCheck.Fault fault = faultOfField.apply(i);
      if (fault != null && (first == null || before + fault.row() < first.position())) {
        first = new InvalidRecord(before + fault.row(), fields.get(i).name(), fault.reason());
      }
    }
    if (first != null) {
      throw first;
    }
  }
}
