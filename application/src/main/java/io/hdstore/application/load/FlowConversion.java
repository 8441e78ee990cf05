package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.FlowField;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns another tool's records into rows of the flow schema. Any thread may use it. */
record FlowConversion(FlowFormat format, Schema schema, Conventions conventions)
    implements Converter {
  static Plan plan(FlowFormat format, Schema schema, Survey survey) {
    if (!survey.columns().isEmpty()
        && survey.columns().stream()
            .noneMatch(
                column -> format.keyColumns().contains(FieldNames.looseKey(column.name())))) {
      throw new Refusal(
          null,
          "it does not have the columns of "
              + format.title()
              + ", but "
              + FieldNames.list(
                  survey.columns().stream().map(column -> Refusal.quote(column.name()))));
    }
    Stream<ColumnSurvey> times =
        survey.columns().stream()
            .filter(column -> format.timeColumns().contains(FieldNames.looseKey(column.name())));
    return new Plan(schema, Conventions.shownBy(times));
  }

  @Override
  public Conversion.Result convert(SourceRows source, List<Cells> columns) {
    Set<String> notices = new LinkedHashSet<>();
    notices.add("It was read as " + format.title() + ", into the flow schema.");
    if (format.writesLocalTimes()) {
      notices.add(
          "Its times have no zone, and were read in "
              + (conventions.isInUtc() ? "UTC" : conventions.zone())
              + ".");
    }
    FlowRecords records = new FlowRecords(source, conventions, notices);
    int[] kept = IntStream.range(0, source.size()).filter(format.flowsAmong(records)).toArray();
    if (kept.length < source.size()) {
      notices.add("Records that are no flows were left out.");
      records = new FlowRecords(source.take(kept), conventions, notices);
    }
    try {
      format.map(records);
    } catch (Conversion.RowFault fault) {
      return fault.in(records.source());
    }
    FlowField.Format origin = FlowField.Format.valueOf(format.format().name());
    records.set(FlowField.FORMAT, _ -> FlowField.code(origin));
    return new Conversion.Converted(records.rows().stream().map(this::padded).toList(), notices);
  }

  private Rows padded(Rows rows) {
    List<Column> columns = new ArrayList<>(rows.columns());
    for (Field added : schema.fields().subList(columns.size(), schema.fields().size())) {
      columns.add(Columns.ofNulls(added.kind(), rows.size()));
    }
    return new Rows(rows.size(), columns);
  }
}
