package io.hdstore.contract;

import static io.hdstore.contract.Events.SCHEMA;
import static io.hdstore.contract.Events.assertFails;
import static io.hdstore.contract.Events.census;
import static io.hdstore.contract.Events.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does. Sizes cover a write that is small and one that spans several files. */
public abstract class StoreContract {
  private static final int LARGE = 5000;
  private static final Field EXTRA = new Field(4, "extra", ValueType.UINT32, true);
  private static final Schema WIDER =
      Schema.byTime(
          "events",
          List.of(Events.TIME, Events.WRITE, Events.ROW, Events.NOTE, EXTRA),
          Events.TIME);

  protected Store store;

  /** Opens the test's data, which is empty at first. */
  protected abstract Store open();

  /** Lets the store finish any reorganising that it does in the background. */
  protected abstract void settle();

  @BeforeEach
  final void openStore() {
    store = open();
  }

  @AfterEach
  final void closeStore() {
    store.close();
  }

  @Test
  void datasetsAreListedInOrderAndSurviveARestart() {
    store.createDataset(Events.named("b"));
    store.createDataset(Events.named("A"));
    store.createDataset(Events.named("b"));
    restart();
    assertThat(store.datasets()).containsExactly(Events.named("A"), Events.named("b"));
    assertThat(census(store, Events.named("b"))).isEmpty();
  }

  @Test
  void anIdClashesInAnyLetterCase() {
    store.createDataset(SCHEMA);
    assertFails(ErrorCode.DATASET_EXISTS, () -> store.createDataset(Events.named("EVENTS")));
    assertFails(ErrorCode.DATASET_EXISTS, () -> store.draft(Events.named("EVENTS"), null));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aDraftFailsIfAnotherSchemaTookItsIdMeanwhile(int size) {
    try (Draft draft = store.draft(SCHEMA, null)) {
      draft.append(Events.rows(1, size));
      store.createDataset(Schema.byTime("events", List.of(Events.TIME), Events.TIME));
      assertFails(ErrorCode.DATASET_EXISTS, draft::commit);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aWriteIsSeenOnlyOnceCommittedAndSurvivesARestart(int size) {
    store.createDataset(SCHEMA);
    try (Draft draft = store.draft(SCHEMA, null)) {
      draft.append(Events.rows(1, size));
      assertThat(census(store)).isEmpty();
      assertThat(draft.commit()).isEqualTo(new Write.Receipt(size, false));
    }
    assertThat(census(store)).isEqualTo(Map.of(1, size));
    restart();
    assertThat(census(store)).isEqualTo(Map.of(1, size));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aDiscardedFirstWriteLeavesNoDataset(int size) {
    try (Draft draft = store.draft(SCHEMA, "id")) {
      draft.append(Events.rows(1, size));
    }
    assertThat(store.datasets()).isEmpty();
    assertThat(store.committedRecords(SCHEMA, "id")).isEmpty();
    assertFails(ErrorCode.UNKNOWN_DATASET, () -> census(store));
  }

  @Test
  void anEmptyWriteCreatesItsDatasetAndEntersTheLedger() {
    write(store, 1, 0);
    write(store, 2, 0);
    settle();
    restart();
    assertThat(census(store)).isEmpty();
    assertThat(store.committedRecords(SCHEMA, "write-1")).hasValue(0);
    assertThat(store.committedRecords(SCHEMA, "write-2")).hasValue(0);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aRetryAddsNothingAfterRestartsAndMerges(int size) {
    store.createDataset(SCHEMA);
    Map<Integer, Integer> expected = new HashMap<>();
    for (int write = 0; write < 9; write++) {
      write(store, write, size);
      expected.put(write, size);
      restart();
      assertThat(write(store, write, 1)).isEqualTo(new Write.Receipt(size, true));
      settle();
    }
    restart();
    for (int write = 0; write < 9; write++) {
      assertThat(write(store, write, size)).isEqualTo(new Write.Receipt(size, true));
    }
    assertThat(census(store)).isEqualTo(expected);
  }

  @Test
  void eachDatasetHasItsOwnLedger() {
    write(store, 1, 3);
    Schema other = Events.named("other");
    assertThat(write(store, other, "write-1", Events.rows(2, 4)).duplicate()).isFalse();
    assertThat(census(store, other)).isEqualTo(Map.of(2, 4));
  }

  @Test
  void racingWritesWithOneIdCommitOnce() {
    for (int round = 0; round < 10; round++) {
      int write = round;
      List<Write.Receipt> receipts =
          Events.together(4, thread -> write(store, write, thread % 2 == write % 3 ? LARGE : 3));
      assertThat(receipts).filteredOn(receipt -> !receipt.duplicate()).hasSize(1);
      long stored = census(store).get(write);
      assertThat(receipts).extracting(Write.Receipt::records).containsOnly(stored);
    }
  }

  @Test
  void aSnapshotKeepsItsRecordsThroughWritesMergesAndClosing() {
    for (int write = 0; write < 3; write++) {
      write(store, write, 100);
      settle();
    }
    write(store, 3, 2);
    try (Snapshot snapshot = store.snapshot()) {
      for (int write = 4; write < 12; write++) {
        write(store, write, 100);
        settle();
      }
      store.close();
      assertThat(census(snapshot.blocks(SCHEMA))).isEqualTo(Map.of(0, 100, 1, 100, 2, 100, 3, 2));
    }
  }

  @Test
  void aWriterSeesItsOwnWritesAndOnlyWholeOnesOfOthers() {
    Events.together(
        4,
        thread -> {
          for (int write = thread; write < 160; write += 4) {
            write(store, write, sizeOf(write));
            assertThat(census(store))
                .containsKey(write)
                .allSatisfy((seen, count) -> assertThat(count).isEqualTo(sizeOf(seen)));
            if (write % 9 == 0) {
              settle();
            }
          }
          return thread;
        });
    assertThat(census(store)).hasSize(160);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void anInterruptedCallerHarmsNobody(int size) {
    store.createDataset(SCHEMA);
    Thread.currentThread().interrupt();
    write(store, 1, size);
    assertThat(census(store)).isEqualTo(Map.of(1, size));
    assertThat(Thread.interrupted()).isTrue();
    write(store, 2, size);
    assertThat(census(store)).isEqualTo(Map.of(1, size, 2, size));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aDraftCannotCommitOnceTheStoreIsClosed(int size) {
    store.createDataset(SCHEMA);
    try (Draft draft = store.draft(SCHEMA, null)) {
      draft.append(Events.rows(1, size));
      restart();
      assertFails(ErrorCode.STORAGE_FAILED, draft::commit);
    }
    assertThat(census(store)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void writersWithTheOlderSchemaGoOnAfterAFieldIsAdded(int size) {
    write(store, 1, size);
    try (Draft running = store.draft(SCHEMA, null)) {
      running.append(Events.rows(2, size));
      store.change(new DatasetChange.Extend("EVENTS", WIDER));
      store.change(new DatasetChange.Extend("events", WIDER));
      running.commit();
    }
    write(store, 3, size);
    write(store, WIDER, null, wider(Events.rows(4, size)));
    for (int round = 0; round < 2; round++) {
      restart();
      assertThat(store.datasets()).containsExactly(WIDER);
      assertThat(census(store)).isEqualTo(Map.of(1, size, 2, size, 3, size, 4, size));
      assertThat(extras()).as("only the last write has the field").isEqualTo(size);
      settle();
    }
  }

  @Test
  void aWriteWithANewerSchemaExtendsTheDataset() {
    write(store, 1, 3);
    write(store, WIDER, null, wider(Events.rows(2, 4)));
    store.createDataset(SCHEMA);
    assertThat(store.datasets()).containsExactly(WIDER);
    assertThat(extras()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, LARGE})
  void aDeleteIsExactInsideABatchAndSparesOpenSnapshots(int size) {
    store.createDataset(SCHEMA);
    write(store, 0, size);
    var delete = new DatasetChange.DeleteRange("events", "time", seconds(20, 50));
    try (Snapshot before = store.snapshot()) {
      assertThat(store.change(new DatasetChange.DryRun(delete)).deletedRecords()).isEqualTo(3);
      ChangeReport report = store.change(delete);
      assertThat(report.deletedRecords()).isEqualTo(3);
      assertThat(report.keptRecords()).isEqualTo(size - 3);
      assertThat(census(before.blocks(SCHEMA))).isEqualTo(Map.of(0, size));
    }
    restart();
    assertThat(store.change(delete).deletedRecords()).isZero();
    assertThat(Events.times(store)).hasSize(size - 3).startsWith(0L, 10L, 50L);
  }

  @ParameterizedTest
  @ValueSource(ints = {10, LARGE})
  void aWriteThatIsSentAgainAddsOnlyWhatWasDeleted(int size) {
    store.createDataset(SCHEMA);
    write(store, 0, size);
    store.change(new DatasetChange.DeleteRange("events", "time", seconds(20, 50)));
    store.change(new DatasetChange.DeleteRange("events", "time", seconds(40, 70)));
    restart();
    assertThat(store.committedRecords(SCHEMA, "write-0")).isEmpty();
    assertThat(write(store, 0, size)).isEqualTo(new Write.Receipt(5, false));
    restart();
    assertThat(write(store, 0, size)).isEqualTo(new Write.Receipt(size, true));
    assertThat(census(store)).isEqualTo(Map.of(0, size));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, LARGE})
  void aDroppedDatasetLeavesNothingBehind(int size) {
    Schema other = Events.named("other");
    store.createDataset(SCHEMA);
    store.change(new DatasetChange.Retain("events", new Retention(0, 1L << 40)));
    write(store, 1, size);
    write(store, other, "write-1", Events.rows(1, size));
    assertThat(store.change(new DatasetChange.Drop("events")).deletedRecords()).isEqualTo(size);
    assertThat(store.change(new DatasetChange.Drop("events"))).isEqualTo(ChangeReport.NONE);
    restart();
    assertThat(store.datasets()).containsExactly(other);
    assertThat(store.committedRecords(other, "write-1")).hasValue(size);
    assertThat(write(store, 1, size).duplicate()).isFalse();
    assertThat(store.change(new DatasetChange.Expire("events")).retention().isOff()).isTrue();
    assertThat(census(store)).isEqualTo(Map.of(1, size));
  }

  @Test
  void aScanOfADroppedDatasetDoesNotReadItsSuccessor() {
    write(store, 1, 3);
    store.change(new DatasetChange.Drop("events"));
    Field other = new Field(1, "other", ValueType.STRING, true);
    store.createDataset(Schema.byTime("events", List.of(Events.TIME, other), Events.TIME));
    assertFails(ErrorCode.DATASET_EXISTS, () -> census(store));
  }

  @Test
  void aDatasetThatIsNotBatchedByTimeIsDeletedFromByEitherField() {
    Schema byWrite = new Schema("events", "events", SCHEMA.fields(), Events.TIME, Events.WRITE, 60);
    write(store, byWrite, "one", Events.rows(1, 100));
    write(store, byWrite, "two", Events.rows(2, 5));
    var first = new DatasetChange.DeleteRange("events", "write", Range.below(Value.of(2), false));
    assertThat(store.change(first).deletedRecords()).isEqualTo(100);
    store.change(new DatasetChange.DeleteRange("events", "time", seconds(1230, 9999)));
    assertThat(census(store, byWrite)).isEqualTo(Map.of(2, 3));
    assertThat(write(store, byWrite, "one", Events.rows(1, 100)).records()).isEqualTo(100);
    assertThat(write(store, byWrite, "two", Events.rows(2, 5)).records()).isEqualTo(2);
    for (var bad :
        List.of(
            new DatasetChange.DeleteRange("events", "row", seconds(0, 9)),
            new DatasetChange.DeleteRange("events", "time", Range.of(Value.of("noon"))))) {
      assertFails(ErrorCode.INVALID_REQUEST, () -> store.change(bad));
    }
  }

  @Test
  void aWriteThatRacesWithDeletesIsNeverDoubledAndCanBeMadeWhole() {
    store.createDataset(SCHEMA);
    IntFunction<Rows> rows = write -> Events.rows(write, 0, sizeOf(write) + 5, row -> row);
    Events.together(
        3,
        thread -> {
          for (int step = 0; step < 30; step++) {
            if (thread == 0) {
              store.change(new DatasetChange.DeleteRange("events", "time", seconds(2, 4)));
            } else {
              int write = 2 * step + thread - 1;
              write(store, SCHEMA, "write-" + write, rows.apply(write));
            }
          }
          return thread;
        });
    restart();
    for (int write = 0; write < 60; write++) {
      write(store, SCHEMA, "write-" + write, rows.apply(write));
    }
    assertThat(census(store))
        .hasSize(60)
        .allSatisfy((write, count) -> assertThat(count).isEqualTo(sizeOf(write) + 5));
  }

  private static Range seconds(long from, long before) {
    return new Range(Value.of(from), true, Value.of(before), false);
  }

  private static Rows wider(Rows rows) {
    return new Rows(
        rows.size(), Stream.concat(rows.columns().stream(), Stream.of(rows.column(2))).toList());
  }

  /** How many records have a value in the added field. */
  private int extras() {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.blocks(WIDER).stream()
          .mapToInt(block -> block.header().rows() - block.header().bounds(EXTRA).nullCount())
          .sum();
    }
  }

  private void restart() {
    store.close();
    store = open();
  }

  private static int sizeOf(int write) {
    return write % 10 == 0 ? 700 : 1 + write % 20;
  }
}
