package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads the values that a program gives, as a load would. */
public final class Literals {
  static final Conventions AS_PROGRAMS_WRITE = new Conventions(true, false, false, false);

  private Literals() {}

  /**
   * The value as the field stores it. No word stands for a null.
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

  /**
   * The records as the dataset stores them.
   *
   * @throws Refusal for the first that does not fit
   */
  public static Rows read(Schema dataset, SourceRows records) {
    List<Cells> columns = records.columns().stream().map(Cells::new).toList();
    return switch (new Conversion(dataset, AS_PROGRAMS_WRITE).convert(records, columns)) {
      case Conversion.Converted converted -> converted.rows().getFirst();
      case Conversion.Failed failed -> throw failed.refusal();
    };
  }
}
