package io.hdstore.application.load;

import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;

/** The schema that a file is loaded into, and how its values are read. */
record Plan(Schema schema, Conventions conventions) {
  /** The plan for a schema that is given. */
  static Plan of(Schema schema, Survey survey) {
    FieldNames names = new FieldNames(schema);
    List<ColumnSurvey> parsed = new ArrayList<>();
    for (ColumnSurvey column : survey.columns()) {
      Field field = names.field(column.name());
      if (field != null
          && (field.kind() == Kind.WHOLE
              || field.mapping() instanceof BigWhole
              || field.kind() == Kind.REAL)) {
        parsed.add(column);
        refuseSerialDates(field, column);
      }
    }
    return new Plan(schema, Conventions.shownBy(parsed.stream()));
  }

  /** As seconds, a spreadsheet's day numbers would all be read as some time on 1 January 1970. */
  private static void refuseSerialDates(Field field, ColumnSurvey column) {
    if (field.type() == ValueType.TIMESTAMP
        && column.notation() instanceof Notation.Text text
        && text.isCell()
        && column.hasOnly(Trait.NUMBER)
        && !column.has(Trait.NO_SERIAL_DATE)) {
      throw new Refusal(
          null,
          "the numbers in "
              + field.name()
              + " look like a spreadsheet's serial dates, and not like Unix seconds; save them as"
              + " 2024-01-31 13:45:00");
    }
  }
}
