package io.hdstore.application.load;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import io.hdstore.domain.schema.ValueType;
import java.util.List;

/** The fields that every dataset of traces begins with. Arguments add theirs behind them. */
public final class TraceSchema {
  public static final String TIME = "ts";
  public static final String DURATION = "dur";
  public static final String NAME = "name";
  public static final String CATEGORY = "cat";
  public static final String HOST = "host";
  public static final String FILE = "file";
  public static final String PHASE = "ph";

  public static final List<Field> FIELDS =
      List.of(
          new Field(0, TIME, ValueType.DATETIME, false, "When the event began", null),
          new Field(1, DURATION, ValueType.INT64, true, "Its duration in microseconds", null),
          new Field(2, NAME, ValueType.STRING, true),
          new Field(3, CATEGORY, ValueType.STRING, true),
          new Field(4, "pid", ValueType.INT64, true),
          new Field(5, "tid", ValueType.INT64, true),
          new Field(6, HOST, ValueType.STRING, true),
          new Field(7, FILE, ValueType.STRING, true),
          new Field(8, PHASE, ValueType.STRING, true, "X complete, C counter, A aggregated", null),
          new Field(9, "id", ValueType.INT64, true));

  private TraceSchema() {}

  static Schema of(String id, long interval) {
    return new Schema(id, id, FIELDS, FIELDS.getFirst(), FIELDS.getFirst(), interval)
        .withIndexes(
            IndexSettings.DEFAULT
                .withColumns(List.of(NAME, CATEGORY, "pid", "tid", HOST, FILE))
                .withStatistics(StatisticsChoice.of(DURATION, List.of(NAME, CATEGORY))));
  }

  /** Whether events fit it, once it has the fields that they bring. */
  static boolean takesTraces(Schema schema) {
    Field time = schema.batchField();
    return schema.isBatchedByTime()
        && time.name().equalsIgnoreCase(TIME)
        && time.type() == ValueType.DATETIME
        && schema.field(DURATION).isPresent();
  }
}
