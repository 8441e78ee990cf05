package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads one value of a field from its text, as a load would, but with no word for a null. */
public final class Literals {
  private static final Conventions AS_PROGRAMS_WRITE = new Conventions(true, false, false, false);

  private Literals() {}

  /**
   * The value as the field stores it.
   *
   * @throws IllegalArgumentException if the field cannot hold exactly this value
   */
  public static Value read(Field field, String text) {
    Column column = Columns.of(Kind.BYTES, List.of(Value.of(text)));
    Cells cells = new Cells(new SourceColumn(field.name(), Notation.Text.STRING, column));
    Set<String> roundings = new HashSet<>();
    try {
      ValueReader reader = ValueReader.of(field, cells, AS_PROGRAMS_WRITE, roundings);
      Column stored = reader.asIs();
      if (stored == null) {
        ColumnBuilder out = new ColumnBuilder(field.kind(), 1);
        if (!reader.addUsual(0, out)) {
          reader.addWord(text.strip(), 0, out);
        }
        stored = out.build();
      }
      Value value = Columns.value(stored, field.kind(), 0);
      if (!roundings.isEmpty()) {
        throw new Misfit("it has more digits than the field keeps");
      }
      if (value == null || (field.mapping() != null && !field.mapping().holds(value))) {
        throw new Misfit();
      }
      return value;
    } catch (Misfit misfit) {
      throw new IllegalArgumentException(misfit.describe(text, field), misfit);
    }
  }
}
