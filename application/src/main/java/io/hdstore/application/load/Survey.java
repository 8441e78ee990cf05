package io.hdstore.application.load;

import io.hdstore.domain.schema.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the columns of a file have shown so far, in the order in which they first appeared. */
final class Survey {
  private final Map<String, ColumnSurvey> columns = new LinkedHashMap<>();

  /** Says whether any of it was new. */
  boolean add(List<ColumnSurvey> more) {
    boolean changed = false;
    for (ColumnSurvey column : more) {
      String key = FieldNames.key(column.name());
      ColumnSurvey before = columns.get(key);
      changed |= !columns.merge(key, column, ColumnSurvey::plus).equals(before);
    }
    if (columns.size() > Schema.MAX_FIELDS) {
      throw Refusal.tooManyColumns(null);
    }
    return changed;
  }

  List<ColumnSurvey> columns() {
    return List.copyOf(columns.values());
  }
}
