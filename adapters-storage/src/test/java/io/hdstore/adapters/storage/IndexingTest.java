package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.NOTE;
import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.backup.Backups;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.application.membership.Deployment;
import io.hdstore.application.membership.IndexKeeper;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.store.Snapshot;
import io.hdstore.contract.Events;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexingTest {
  private static final int WRITES = 16;
  private static final IndexSettings ALL = IndexSettings.DEFAULT;
  private static final IndexSettings ROW_ONLY = ALL.withColumns(List.of("row"));

  @TempDir Path folder;
  @TempDir Path elsewhere;
  private final World world = new World();
  private FolderStore store;
  private Map<Integer, Integer> census;

  /** A segment for each write, with an index of the row numbers only. */
  @BeforeEach
  void fill() {
    store = world.open(folder);
    store.createDataset(SCHEMA.withIndexes(ROW_ONLY));
    for (int write = 0; write < WRITES; write++) {
      long start = 10_000L * write;
      Events.write(store, SCHEMA, null, Events.rows(write, 0, 1000, row -> start + row));
    }
    census = Events.census(store);
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aWriterThatDoesNotKnowTheSettingsFollowsThemAndChangesNone() {
    Events.write(store, SCHEMA.broadcasts(), null, Events.rows(1, 100));
    store.change(new DatasetChange.Extend("events", SCHEMA));

    assertThat(store.datasets()).extracting(Schema::indexes).containsExactly(ROW_ONLY, ROW_ONLY);
    assertThat(status().currentSegments()).isEqualTo(WRITES + 1);
    assertThat(indexed(NOTE)).isZero();
  }

  @Test
  void aNodeTakesTheClustersSettingsAsFarAsItHasTheirFields() {
    store.createDataset(SCHEMA.broadcasts());
    List<Field> more = new ArrayList<>(SCHEMA.fields());
    more.add(new Field(4, "later", ValueType.STRING, true));
    Schema agreed =
        Schema.byTime("events", more, Events.TIME)
            .withIndexes(ALL.withColumns(List.of("note", "later")));
    var state =
        new Deployment(
            1,
            Topology.EMPTY,
            Set.of(),
            Set.of(),
            List.of(new Deployment.Dataset(agreed, Holdings.NONE, null, List.of())),
            Map.of(),
            Map.of());
    IndexKeeper keeper = new IndexKeeper(store);

    keeper.reconcile(state);
    assertThat(store.datasets())
        .extracting(schema -> schema.indexes().columns())
        .containsExactly(List.of("note"), List.of("note"));

    store.createDataset(agreed);
    keeper.reconcile(state);
    assertThat(store.datasets()).contains(agreed);
  }

  @Test
  void buildingGoesOnAfterARestartAndTouchesNoDataFile() {
    List<Path> data = Folders.files(folder, ".seg");
    assertThat(set(ALL).staleRecords()).isEqualTo(WRITES * 1000);
    IndexReport first = step();
    assertThat(first.staleSegments()).isBetween(1L, WRITES - 1L);

    reopen();
    assertThat(status()).isEqualTo(first.after(IndexReport.Work.NONE));
    IndexReport.Work rest = build();

    assertThat(rest.segments()).isEqualTo(first.staleSegments());
    assertThat(rest.builtChunks()).as("the times and the notes").isEqualTo(2 * rest.segments());
    assertThat(indexed(NOTE)).isEqualTo(WRITES);
    assertThat(build()).isEqualTo(IndexReport.Work.NONE);
    assertThat(Folders.files(folder, ".seg")).isEqualTo(data);
    assertThat(
            Folders.files(folder, ".side").stream().mapToLong(file -> file.toFile().length()).sum())
        .isEqualTo(status().bytes());
  }

  @Test
  void aForcedRebuildCopiesNothingAndLaterSettingsDoNotUndoIt() {
    set(ROW_ONLY.withEdition(1));
    assertThat(set(ROW_ONLY).staleSegments()).isEqualTo(WRITES);

    IndexReport.Work work = build();

    assertThat(work.copiedChunks()).isZero();
    assertThat(work.builtChunks()).isGreaterThan(WRITES);
  }

  @Test
  void aSnapshotKeepsItsFilesThroughTwoRebuildsAndADelete() {
    reopen();
    try (Snapshot before = store.snapshot()) {
      set(ALL);
      build();
      set(ALL.withEdition(1));
      build();
      assertThat(Folders.files(folder, ".side")).hasSizeGreaterThanOrEqualTo(2 * WRITES);
      store.change(new DatasetChange.DeleteRange("events", "time", Range.ALL));

      assertThat(Events.census(before.blocks(SCHEMA))).isEqualTo(census);
      assertThat(before.blocks(SCHEMA))
          .allMatch(block -> block.index(Events.ROW) != null && block.index(NOTE) == null);
    }
    assertThat(Folders.files(folder.resolve("segments"), "")).isEmpty();
  }

  @Test
  void blocksGetNewIdsSoThatAFilterNodeCopiesThemAgain() {
    List<Long> before = ids();
    set(ALL);
    build();

    assertThat(ids()).hasSameSizeAs(before).doesNotContainAnyElementsOf(before);
  }

  @Test
  void mergesAndDeletesIndexTheBlocksThatTheyCopy() {
    set(ALL);
    step();
    world.pass(World.DAY);
    store.settle();
    assertThat(status().currentSegments()).isEqualTo(1);
    assertThat(indexed(NOTE)).isEqualTo(WRITES);
    assertThat(groupHasIndex()).isTrue();

    set(ROW_ONLY);
    store.change(new DatasetChange.DeleteRange("events", "time", Range.below(Value.of(5), false)));
    assertThat(status().staleSegments()).isZero();
    assertThat(indexed(NOTE)).isZero();
    assertThat(groupHasIndex()).isFalse();

    set(ALL);
    build();
    assertThat(groupHasIndex()).isTrue();
  }

  @Test
  void aBackupFollowsTheNewSideFiles() {
    Backups backups = new Backups(() -> {}, _ -> {});
    Path backup = elsewhere.resolve("backup");
    backups.backUp(folder, backup);
    set(ALL);
    IndexReport halfway = step().after(IndexReport.Work.NONE);
    backups.backUp(folder, backup);

    assertThat(Folders.files(backup, ".side")).hasSize(WRITES);
    assertThat(backups.verify(folder).damage()).isEmpty();
    assertThat(backups.verify(backup).damage()).isEmpty();
    backups.restore(backup, elsewhere.resolve("restored"));
    store.close();
    store = world.open(elsewhere.resolve("restored"));
    assertThat(status()).isEqualTo(halfway);
    assertThat(Events.census(store)).isEqualTo(census);
  }

  @Test
  void aLostSideFileNeedsWorkAndALeftoverOneIsRemoved() throws IOException {
    store.close();
    Path leftover = folder.resolve("segments/0123456789abcdef.side");
    Files.move(Folders.files(folder, ".side").getFirst(), leftover);
    store = world.open(folder);

    assertThat(leftover).doesNotExist();
    assertThat(build().segments()).isEqualTo(1);
    assertThat(Folders.files(folder, ".side")).hasSize(WRITES);
  }

  @Test
  void aDamagedSideFileComesBackWithTheSettingsThatTheCatalogNames() throws IOException {
    set(ALL);
    store.close();
    for (Path side : Folders.files(folder, ".side")) {
      Files.write(side, new byte[64]);
    }
    store = world.open(folder);

    assertThat(indexed(Events.ROW)).isEqualTo(WRITES);
    assertThat(indexed(NOTE)).isZero();
  }

  @Test
  void aDamagedSegmentIsNamedOnceAllOthersAreIndexed() throws IOException {
    set(ALL);
    store.close();
    Path damaged = Folders.files(folder, ".seg").getFirst();
    Files.write(damaged, new byte[100]);
    store = world.open(folder);

    assertThat(Events.assertFails(ErrorCode.DAMAGED_FILE, this::build))
        .hasMessageContaining(damaged.getFileName().toString());
    assertThat(status().staleSegments()).isEqualTo(1);
  }

  private void reopen() {
    store.close();
    store = world.open(folder);
  }

  private IndexReport set(IndexSettings settings) {
    return store.change(new DatasetChange.SetIndexes("events", settings)).indexes();
  }

  private IndexReport status() {
    return store
        .change(new DatasetChange.DryRun(new DatasetChange.BuildIndexes("events")))
        .indexes();
  }

  private IndexReport step() {
    return store.change(new DatasetChange.BuildIndexes("events")).indexes();
  }

  private IndexReport.Work build() {
    IndexReport report = step();
    return report.staleSegments() == 0 ? report.work() : report.work().plus(build());
  }

  /** How many blocks have an index of the field. */
  private long indexed(Field field) {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.blocks(SCHEMA).stream().filter(block -> block.index(field) != null).count();
    }
  }

  private boolean groupHasIndex() {
    try (Snapshot snapshot = store.snapshot()) {
      BlockGroup group = snapshot.groups(SCHEMA).getFirst();
      return group.outline().index(NOTE) != null;
    }
  }

  private List<Long> ids() {
    try (Snapshot snapshot = store.snapshot()) {
      return snapshot.blocks(SCHEMA).stream().map(Block::id).toList();
    }
  }
}
