package io.hdstore.application.load;

import java.util.Set;
import java.util.function.IntPredicate;

/** How one tool's records become flows. Columns are named as {@link FieldNames#looseKey} does. */
interface FlowFormat {
  FileFormat format();

  /** What a message calls its files. */
  String title();

  /** Whether these columns are so much its own that a file of another kind would not have them. */
  boolean isShownBy(Set<String> columns);

  /** The columns that hold times and durations. They show how the file spells dates and numbers. */
  Set<String> timeColumns();

  /** Whether the tool writes times as its machine's clock shows them, and no zone. */
  default boolean writesLocalTimes() {
    return false;
  }

  /** Which of some records are flows. */
  default IntPredicate flowsAmong(FlowRecords records) {
    return _ -> true;
  }

  /** Columns of which every file has at least one. They tell when a load names the wrong format. */
  Set<String> keyColumns();

  void map(FlowRecords flows);
}
