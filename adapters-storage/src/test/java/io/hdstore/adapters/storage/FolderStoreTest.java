package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.contract.Events;
import io.hdstore.contract.StoreContract;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class FolderStoreTest extends StoreContract {
  @TempDir Path folder;

  @Override
  protected Store open() {
    return Folders.open(folder);
  }

  @Override
  protected void settle() {
    ((FolderStore) store).settle();
  }

  @Test
  void aFolderHasOneOwner() {
    assertThat(Events.assertFails(ErrorCode.FOLDER_IN_USE, () -> Folders.open(folder.resolve("."))))
        .hasMessageContaining(folder.toString());
  }

  @Test
  void otherUsersCannotReadANewFolder(@TempDir Path parent) throws IOException {
    Path created = parent.resolve("new");
    Folders.open(created).close();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(created)))
        .isEqualTo("rwx------");
  }

  @Test
  void aDiscardedWriteLeavesNoFile() {
    try (Draft draft = store.draft(SCHEMA, null)) {
      draft.append(Events.rows(1, 5 * Folders.RUN));
      assertThat(segments()).isNotEmpty();
    }
    assertThat(Folders.files(folder.resolve("segments"), "")).isEmpty();
  }

  @Test
  void mergedFilesAreDeletedAfterTheirLastPin() {
    for (int write = 0; write < 4; write++) {
      Events.write(store, write, 100);
    }
    try (Snapshot _ = store.snapshot()) {
      settle();
      assertThat(segments()).hasSize(5);
    }
    assertThat(segments()).hasSize(1);
    assertThat(Folders.files(folder, ".side")).hasSize(1);
  }

  @Test
  void aLoadInTimeOrderNeedsNoMerge() {
    Events.write(
        store, SCHEMA, null, Events.rows(1, 0, 20 * Folders.RUN + 7, row -> row - row % 6));
    List<Path> loaded = segments();
    settle();
    assertThat(segments()).isEqualTo(loaded).hasSizeLessThanOrEqualTo(21);
  }

  @Test
  void aLoadInNoOrderIsMerged() {
    Random random = new Random(1);
    int count = 12 * Folders.RUN;
    Events.write(store, SCHEMA, null, Events.rows(1, 0, count, _ -> random.nextInt(1_000_000)));
    assertThat(segments()).hasSizeGreaterThanOrEqualTo(12);
    settle();
    assertThat(segments()).hasSize(1);
    assertThat(Events.census(store)).isEqualTo(Map.of(1, count));
  }

  @Test
  void twentyYearsOfSparseRecordsAreOneSegment(@TempDir Path other) {
    try (FolderStore sparse = FolderStore.open(other, Runnable::run)) {
      Events.write(sparse, SCHEMA, null, Events.rows(1, 0, 100_000, row -> row * 6311L));
    }
    assertThat(Folders.files(other, ".seg")).hasSize(1);
  }

  @Test
  void aFullLogIsFlushedWithoutWaitingForAPoll() {
    for (int write = 0; write < 300; write++) {
      Events.write(store, write, 1);
    }
    assertThat(blocks()).isLessThan(6 * Folders.LOG_WRITES);
  }

  @Test
  @Timeout(60)
  void tinyWritesSoonBecomeFewBlocks() {
    store.close();
    store = Folders.open(folder, Duration.ofMillis(1), 1 << 30);
    for (int write = 0; write < 1000; write++) {
      Events.write(store, write, 1);
    }
    while (blocks() > 12 && !Thread.currentThread().isInterrupted()) {
      Thread.onSpinWait();
    }
    assertThat(Events.census(store)).hasSize(1000);
  }

  @Test
  void shortCommandsAloneKeepTheFolderTidy() {
    for (int write = 0; write < 40; write++) {
      Events.write(store, write, write % 2 == 0 ? 70 : 1);
      store.close();
      store = open();
    }
    assertThat(segments()).hasSizeLessThan(10);
    assertThat(Events.census(store)).hasSize(40);
  }

  @Test
  void writesThatShareASpentBudgetSpillEarly() {
    store.close();
    store = Folders.open(folder, Duration.ofDays(1), 1);
    try (Draft draft = store.draft(SCHEMA, null)) {
      draft.append(Events.rows(1, 100));
      assertThat(segments()).hasSize(1);
      draft.commit();
    }
    assertThat(Events.census(store)).isEqualTo(Map.of(1, 100));
  }

  @Test
  void theWriterEncodesWhatTheExecutorNeverStarts(@TempDir Path other) {
    try (FolderStore starved = FolderStore.open(other, _ -> {})) {
      Events.write(starved, 1, 100);
      assertThat(Events.census(starved)).isEqualTo(Map.of(1, 100));
    }
  }

  @Test
  void anIndexIsReadOnce() {
    Events.write(store, 1, 500);
    try (Snapshot snapshot = store.snapshot()) {
      Block block = snapshot.blocks(SCHEMA).getFirst();
      assertThat(block.index(Events.NOTE)).isNotNull().isSameAs(block.index(Events.NOTE));
    }
  }

  private List<Path> segments() {
    return Folders.files(folder, ".seg");
  }

  private int blocks() {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.blocks(SCHEMA).size();
    }
  }
}
