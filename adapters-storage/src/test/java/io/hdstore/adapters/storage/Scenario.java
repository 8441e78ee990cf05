package io.hdstore.adapters.storage;

import io.hdstore.application.write.Move;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.stream.Stream;

/** The acts whose steps are failed and crashed, after others that only set the scene. */
enum Scenario {
  FIRST_START,
  LOG_AND_FLUSH,
  SEGMENT_WRITES,
  POSITIONS,
  MERGE,
  INDEXING,
  DELETES,
  BROADCASTS,
  RETENTION,
  BACKUP,
  RESTORE,
  BUCKET;

  /** Two datasets, each with a segment, and with a write in the log. */
  private static final List<Act> USED =
      List.of(write("a", 1, 40), write("b", 1, 40), write("a", 2, 3), write("b", 2, 3));

  List<Act> scene() {
    return switch (this) {
      case FIRST_START, BUCKET -> List.of();
      case LOG_AND_FLUSH, SEGMENT_WRITES, POSITIONS, INDEXING, DELETES, BACKUP -> USED;
      case BROADCASTS -> List.of(write("a", 1, 40), write(Schema.broadcastsOf("a"), 2, 40));
      case MERGE -> List.of(write("a", 1, 40), write("a", 2, 40), write("a", 3, 40));
      case RETENTION -> List.of(write("a", 4, 40));
      case RESTORE -> Stream.concat(USED.stream(), Stream.of(Act.BACK_UP)).toList();
    };
  }

  List<Act> acts() {
    return switch (this) {
      case FIRST_START -> List.of(write("a", 1, 3), write("a", 2, 3));
      case LOG_AND_FLUSH ->
          List.of(write("a", 3, 3), write("b", 3, 3), Act.SETTLE, write("a", 4, 3));
      case SEGMENT_WRITES -> List.of(write("a", 3, 40), write("b", 4, Machine.RUN + 600));
      case POSITIONS ->
          List.of(
              Act.move("a", Move.START, 3, 3),
              Act.move("a", "3", 4, 40),
              Act.move("a", "4", 5, 0),
              Act.SETTLE);
      case MERGE -> List.of(write("a", 4, 40), Act.SETTLE);
      case INDEXING ->
          List.of(
              Act.setIndexes("a", IndexSettings.DEFAULT.withColumns(List.of())),
              Act.buildIndexes("a"));
      case DELETES -> List.of(Act.delete("a", 1020, 2001), write("a", 1, 40), Act.drop("b"));
      case BROADCASTS ->
          List.of(Act.retainFrom("a", 500), Act.delete("a", 1020, 2020), Act.drop("a"));
      case RETENTION ->
          List.of(
              Act.retainFrom("a", 2020),
              write("a", 1, 40),
              write("a", 2, 40),
              write("a", 0, 3),
              Act.expire("a"));
      case BACKUP -> List.of(Act.BACK_UP, Act.delete("a", 1020, 1030), Act.BACK_UP);
      case RESTORE -> List.of(Act.RESTORE);
      case BUCKET ->
          List.of(
              write("a", 1, 40),
              write("a", 2, 3),
              Act.UPLOAD,
              Act.delete("a", 1020, 1030),
              Act.UPLOAD);
    };
  }

  private static Act write(String id, int write, int count) {
    return Act.write(id, write, count);
  }
}
