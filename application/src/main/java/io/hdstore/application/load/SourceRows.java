package io.hdstore.application.load;

import io.hdstore.domain.column.Columns;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Some records as a file holds them. The columns may differ from those of the file's other records.
 *
 * @param places says where a row begins, such as "line 12"
 * @param header where the columns are named, if they are named in one line
 */
public record SourceRows(
    int size, List<SourceColumn> columns, IntFunction<String> places, @Nullable String header) {
  /** The rows at these positions. */
  public SourceRows take(int[] positions) {
    List<SourceColumn> taken =
        columns.stream()
            .map(
                column ->
                    new SourceColumn(
                        column.name(),
                        column.notation(),
                        Columns.take(column.values(), positions, positions.length)))
            .toList();
    return new SourceRows(positions.length, taken, row -> place(positions[row]), header);
  }

  String place(int row) {
    return places.apply(row);
  }

  /** Where to look for a column that is wrong, or absent, in this row. */
  @Nullable String placeOfColumn(int row) {
    return header != null || size == 0 ? header : place(row);
  }
}
