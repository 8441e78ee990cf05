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
        refuseDatesAsSeconds(field, column);
      }
    }
    return new Plan(schema, Conventions.shownBy(parsed.stream()));
  }

  /** As seconds, a spreadsheet's day numbers and dates such as 20240131 would all fall in 1970. */
  private static void refuseDatesAsSeconds(Field field, ColumnSurvey column) {
    if (field.type() != ValueType.TIMESTAMP
        || !(column.notation() instanceof Notation.Text text)
        || !column.hasOnly(Trait.NUMBER)) {
      return;
    }
    boolean areSerial = text.isCell() && !column.has(Trait.NO_SERIAL_DATE);
    if (areSerial || !column.has(Trait.NO_COMPACT_DATE)) {
      throw new Refusal(
          null,
          "the numbers in %s look like %s, and not like Unix seconds; save them as 2024-01-31 13:45:00"
              .formatted(
                  field.name(),
                  areSerial ? "a spreadsheet's serial dates" : "dates with no separators"));
    }
  }
}
