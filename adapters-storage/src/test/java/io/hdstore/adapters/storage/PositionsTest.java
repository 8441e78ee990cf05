package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Draft;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.contract.Events;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PositionsTest {
  private static final String SOURCE = "source";

  @TempDir Path folder;

  @Test
  void aPositionFollowsItsRecordsThroughLogSegmentsDeletesAndRestarts() {
    Random random = new Random(1);
    TreeSet<Long> expected = new TreeSet<>();
    FolderStore store = Folders.openWithLongLog(folder);
    int end = 0;
    move(store, new Move(SOURCE, Move.START), 0, 0);
    for (int step = 0; step < 80; step++) {
      int choice = random.nextInt(10);
      if (choice < 5) {
        int more = List.of(0, 3, 5, 100).get(random.nextInt(4));
        move(store, new Move(SOURCE, "" + end), end, end + more);
        IntStream.range(end, end + more).forEach(row -> expected.add(time(row)));
        end += more;
      } else if (choice < 7) {
        long from = random.nextInt(10_000);
        delete(store, from, from + 2000);
        expected.subSet(from, true, from + 2000, true).clear();
      } else if (choice == 7) {
        move(store, new Move(SOURCE, "" + end, true, 0), 0, end += 2);
        IntStream.range(0, end).forEach(row -> expected.add(time(row)));
      } else if (choice == 8) {
        store.settle();
      } else {
        store.close();
        store = Folders.openWithLongLog(folder);
      }
      assertThat(store.positions(SCHEMA.id(), ""))
          .extracting(Position::mark)
          .containsExactly("" + end);
      assertThat(Events.times(store)).as("step %d", step).isEqualTo(List.copyOf(expected));
    }
    store.close();
  }

  @Test
  void aPositionOutlivesItsRecordsButNotItsDataset() {
    try (FolderStore store = Folders.open(folder)) {
      move(store, new Move(SOURCE, Move.START), 0, 5);
      delete(store, 0, 0);
      assertThat(store.positions(SCHEMA.id(), ""))
          .containsExactly(new Position(SOURCE, "5", Position.Kept.SOME));
      delete(store, 0, 20_000);
      assertThat(store.positions(SCHEMA.id(), ""))
          .containsExactly(new Position(SOURCE, "5", Position.Kept.NONE));
      Events.assertFails(
          ErrorCode.INVALID_REQUEST, () -> move(store, new Move(SOURCE, "5", true, 0), 0, 4));
      move(store, new Move(SOURCE, "5"), 5, 5);
      store.change(new DatasetChange.Drop(SCHEMA.id()));
    }
    try (FolderStore store = Folders.open(folder)) {
      store.createDataset(SCHEMA);
      assertThat(store.positions(SCHEMA.id(), "")).isEmpty();
    }
  }

  @Test
  void theLedgerDoesNotGrowWithTheNumberOfMoves() {
    Tuning tuning = new Tuning(Folders.RUN, 64, 16, 1 << 30, 1 << 16, 5, Duration.ofDays(1));
    try (FolderStore store = FolderStore.open(folder, Runnable::run, tuning)) {
      for (int step = 0; step < 60; step++) {
        move(store, new Move(SOURCE, step == 0 ? Move.START : "" + step), step, step + 1);
        store.settle();
      }
      assertThat(Folders.files(folder, ".ledger"))
          .singleElement()
          .satisfies(file -> assertThat(Files.size(file)).isLessThan(1000));
    }
  }

  @Test
  void ofRivalMovesOneCommits() {
    try (FolderStore store = Folders.open(folder)) {
      List<Boolean> won =
          Events.together(
              4,
              _ -> {
                try {
                  move(store, new Move(SOURCE, Move.START), 0, 5);
                  return true;
                } catch (HdException lost) {
                  assertThat(lost.code()).isEqualTo(ErrorCode.POSITION_CONFLICT);
                  return false;
                }
              });
      assertThat(won).containsOnlyOnce(true);
      assertThat(Events.census(store)).isEqualTo(Map.of(1, 5));
    }
  }

  /** Different for each row, and in no order, so that later rows fall into earlier deletes. */
  private static long time(int row) {
    return row * 7919L % 10_007;
  }

  private static void move(FolderStore store, Move move, int from, int to) {
    try (Draft draft = store.moving(SCHEMA, move)) {
      draft.append(Events.rows(1, from, (from + to) / 2, PositionsTest::time));
      draft.append(Events.rows(1, (from + to) / 2, to, PositionsTest::time));
      draft.moveTo("" + to);
      draft.commit();
    }
  }

  private static void delete(FolderStore store, long from, long through) {
    store.change(
        new DatasetChange.DeleteRange(
            SCHEMA.id(), "time", Range.closed(Value.of(from), Value.of(through))));
  }
}
