package io.hdstore.contract;

import static io.hdstore.contract.Events.SCHEMA;
import static io.hdstore.contract.Events.assertFails;
import static io.hdstore.contract.Events.census;
import static io.hdstore.contract.Events.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every store does. Sizes cover a write that is small and one that spans several files. */
public abstract class StoreContract {
  private static final int LARGE = 5000;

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

  private void restart() {
    store.close();
    store = open();
  }

  private static int sizeOf(int write) {
    return write % 10 == 0 ? 700 : 1 + write % 20;
  }
}
